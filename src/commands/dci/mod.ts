import { HARNESSES } from "../../../adapters/mod.ts";
import { type Exclusions, gatherExclusions } from "../../search/exclusions.ts";
import { BUDGET, findProject, MODES, type Project } from "../../search/project.ts";
import { findOrphans } from "../../search/store.ts";
import { locateState } from "../../store/locations.ts";
import { State } from "../../store/state.ts";
import type { Environment } from "../../system/environment.ts";
import { defineCommand } from "../shared/command.ts";
import { numberFlag, oneOf, UsageError } from "../shared/usage_error.ts";
import { benchmark } from "./benchmark.ts";
import { impact } from "./impact.ts";
import { inspect } from "./inspect.ts";
import { doctor, status } from "./status.ts";
import { disable, enable } from "./switch.ts";

/** Each subcommand with the flags that it takes, and how many arguments at most. */
const SUBCOMMANDS = {
  enable: { flags: ["budget"], mostArgs: 1 },
  disable: { flags: ["all"], mostArgs: 0 },
  status: { flags: ["json"], mostArgs: 0 },
  doctor: { flags: ["json"], mostArgs: 0 },
  inspect: { flags: ["budget", "json"], mostArgs: Infinity },
  impact: { flags: ["json"], mostArgs: 1 },
  benchmark: { flags: ["json"], mostArgs: 0 },
};
const NAMES = Object.keys(SUBCOMMANDS) as (keyof typeof SUBCOMMANDS)[];

function pickSubcommand([word = "status", ...rest]: string[], flags: object) {
  const name = oneOf(word, { name: "subcommand", choices: NAMES });
  const extra = rest[SUBCOMMANDS[name].mostArgs];
  if (extra !== undefined) throw new UsageError(`Unexpected argument "${extra}".`);
  const stray = Object.keys(flags).find((flag) => !SUBCOMMANDS[name].flags.includes(flag));
  if (stray) throw new UsageError(`\`dci ${name}\` does not take --${stray}.`);
  return name;
}

/** Takes `run` from `Router.run()` or `router::run`. */
function symbolName(text = ""): string {
  const name = /(?:^|[.:#])([\p{L}_$][\p{L}\w$]*)(?:\(\))?$/u.exec(text.trim())?.[1];
  if (name) return name;
  throw new UsageError(text ? `"${text}" is not the name of a symbol.` : "Missing symbol.");
}

/** Reads the rules now, and keeps a failure for the subcommands that need them. */
async function readExclusions(project: Project, env: Environment): Promise<() => Exclusions> {
  const loaded = await Promise.all(HARNESSES.flatMap(({ readRules }) => readRules?.() ?? []));
  try {
    const exclusions = gatherExclusions(project, {
      env,
      readers: loaded.map(({ readRules }) => readRules),
    });
    return () => exclusions;
  } catch (error) {
    return () => {
      throw error;
    };
  }
}

// Found before the seal, which then hides all that is outside the project.
let project: Project;
let exclusions: () => Exclusions;
let orphans: string[];

/** `downshift dci` */
export const command = defineCommand({
  help: `Usage: downshift dci <subcommand>

  enable [active|observe]  Turn code search on for this project, and index it
  disable                  Turn it off, and delete the index
  status                   Show the mode, the index and what search has done
  doctor                   Check the config and the hook, and repair the index
  inspect "<prompt>"       Show the ranking and the context that a prompt would get
  impact <symbol>          List a symbol's definitions, callers and other references
  benchmark                Time indexing and queries on this project
  hook <harness>           Answer a prompt hook: claude-code, codex, opencode or kilo

Flags:
  --budget=N  enable, inspect: the most bytes of context, from ${BUDGET.min} to ${BUDGET.max} (the default)
  --all       disable: delete the index of every project
  --json      status, doctor, inspect, impact, benchmark: print JSON

Examples:
  downshift dci inspect "why does the retry delay never grow?"
  downshift dci enable observe --budget=2000
  downshift dci impact parseHeader`,
  flags: { budget: { type: "string" }, all: { type: "boolean" }, json: { type: "boolean" } },
  subcommands: [...NAMES, "hook"],
  mostArgs: Infinity,
  access: {
    state: "write",
    reads: "the project, and first the agents' read rules and Git's ignore files",
    writes: "the project's .downshift folder, for enable and disable",
    async paths({ args, flags, cwd, env }) {
      const name = pickSubcommand(args, flags);
      project = findProject(cwd, env);
      exclusions = await readExclusions(project, env);
      orphans = findOrphans(new State(locateState(env)));
      if (!project.isAllowed) return {};
      const writes = name === "enable" || name === "disable";
      return { read: [project.root], write: writes ? [`${project.root}/.downshift`] : [] };
    },
  },
  run({ args, flags, state }) {
    for (const folder of orphans) state.remove(folder);
    const workspace = { project, state, exclusions };
    const [, ...words] = args;
    const budget = numberFlag(flags.budget, { name: "budget", ...BUDGET });
    switch (pickSubcommand(args, flags)) {
      case "enable": {
        const mode = oneOf(words[0] ?? "active", { name: "mode", choices: MODES });
        return enable(workspace, { mode, budget });
      }
      case "disable":
        return disable(workspace, flags);
      case "status":
        return status(workspace, flags);
      case "doctor":
        return doctor(workspace, flags);
      case "inspect":
        if (words.length === 0) throw new UsageError("Missing prompt.");
        return inspect(workspace, { prompt: words.join(" "), json: flags.json, budget });
      case "impact":
        return impact(workspace, { symbol: symbolName(words[0]), json: flags.json });
      case "benchmark":
        return benchmark(workspace, flags);
    }
  },
});
