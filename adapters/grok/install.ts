import { TIER_EFFORT } from "../../src/core/route/effort.ts";
import type { Advice, InstallContext, Installer } from "../../src/harness/installer.ts";
import { numbered, ownPath } from "../../src/harness/own_path.ts";

const grokFolder = (home: string) => `${home}/.grok`;
const configPath = (home: string) => `${grokFolder(home)}/config.toml`;

const HEADER = "# Written by `downshift setup`.";
const DESCRIPTION = 'description = "Look-ups and mechanical edits that need little reasoning"';
// It names no model and no built-in agent type, so it changes nothing until a spawn asks for it.
const ROLE = `${HEADER}\n${DESCRIPTION}\nreasoning_effort = "${TIER_EFFORT.small}"\n`;

/** Where 0.1.0 put the role. On Grok 1.0.5, a `subagents` table without `enabled` turns them off. */
const OLD_TABLE = "[subagents.roles.downshift-lookup]";

const isOurs = (text: string) => text.startsWith(HEADER);

function oldTableAdvice({ home, read }: InstallContext): Advice[] {
  const config = read(configPath(home)) ?? "";
  const isEnabled = /^\s*\[subagents\][^[]*^\s*enabled\s*=/m.test(config);
  if (!config.includes(OLD_TABLE) || isEnabled) return [];
  return [{
    level: "problem",
    message: `${OLD_TABLE} in ${configPath(home)} switches subagents off on Grok 1.0.5.`,
    fix: "`downshift setup grok` removes it, unless you have edited it. To keep yours, " +
      "set enabled = true under [subagents].",
  }];
}

/** Adds a low-effort role to Grok, as a file of its own. Grok gets no hook. */
export const installer: Installer = {
  commands: ["grok"],
  folders: ({ home }) => [grokFolder(home)],

  files(context) {
    const paths = numbered(`${grokFolder(context.home)}/roles/downshift-lookup`, ".toml");
    return [{ kind: "owned", path: ownPath(context, { paths, isOurs }), content: ROLE, isOurs }];
  },

  retiredFiles: ({ home }) => [{
    kind: "toml",
    path: configPath(home),
    table: [OLD_TABLE, DESCRIPTION, 'reasoning_effort = "low"'],
  }],

  advise: (context) => [...oldTableAdvice(context), {
    level: "note",
    message: "Grok takes a subagent's model and effort from its configuration, so Downshift " +
      "moves no spawn there. It adds the low-effort role downshift-lookup, and changes no model.",
    fix: `To run look-ups on a cheaper model, in ${configPath(context.home)} set enabled = true ` +
      'under [subagents], and explore = "<an id from `grok models`>" under [subagents.models].',
  }],
};
