import { TIER_EFFORT } from "../../src/route/effort.ts";
import type { Installer } from "../installer.ts";

const grokFolder = (home: string) => `${home}/.grok`;

// It names no model and no built-in agent type, so it changes nothing until a spawn asks for it.
const ROLE = `[subagents.roles.downshift-lookup]
description = "Look-ups and mechanical edits that need little reasoning"
reasoning_effort = "${TIER_EFFORT.small}"
`;

/** Adds a low-effort role to Grok's `config.toml`. Grok gets no hook. */
export const installer: Installer = {
  commands: ["grok"],
  folders: ({ home }) => [grokFolder(home)],
  files: ({ home }) => [{ kind: "toml", path: `${grokFolder(home)}/config.toml`, block: ROLE }],
  advise: ({ home }) => [{
    level: "note",
    message: "Grok takes a subagent's model and effort from its configuration, so Downshift " +
      "moves no spawn there. It adds the low-effort role downshift-lookup, and changes no model.",
    fix: 'To run look-ups on a cheaper model, set explore = "<an id from `grok models`>" under ' +
      `[subagents.models] in ${grokFolder(home)}/config.toml.`,
  }],
};
