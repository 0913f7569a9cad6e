import {
  findSession,
  isHashLike,
  type SessionName,
  sessionName,
} from "../../ledger/find_session.ts";
import type { Run } from "../../ledger/logged_spawn.ts";
import { type SessionSummary, type Subagent, summariseRun } from "../../ledger/session.ts";
import { Titles } from "../../ledger/titles.ts";
import { pause, resume } from "../../store/settings/pause.ts";
import type { State } from "../../store/state.ts";
import { measureScreen, wrap } from "../../system/terminal/layout.ts";
import { print, printJson, warn } from "../../system/terminal/output.ts";
import { FIRST_STEPS, skippedNote } from "../shared/caveats.ts";
import { defineCommand } from "../shared/command.ts";
import { CATCH_UP_ACCESS, EVENTS_FLAG, logsOf, prepareCatchUp } from "../shared/log_flags.ts";
import { withTitles } from "../shared/title_access.ts";
import { UsageError } from "../shared/usage_error.ts";
import { noSessionJson, panelJson, sessionJson, whyJson } from "./json.ts";
import { sessionView, whyView } from "./view.ts";

const HASH_LENGTH = 64;
/** Hexadecimal that is shorter than this is the start of a hash, not a harness's own id. */
const SHORTEST_RAW_ID = 32;

/** The session to pause or resume: one found in the log, or else only named. */
export interface PauseOptions {
  run?: Run;
  name?: SessionName;
  paused: boolean;
}

function hashOf({ run, name }: PauseOptions): string {
  if (run?.id && isHashLike(run.id)) return run.id;
  if (run && !name) {
    throw new Error(
      "The latest subagent came with no session id, so its session cannot be paused. " +
        "Start the agent with DOWNSHIFT_NO_ROUTE=1 instead.",
    );
  }
  if (!name) throw new Error("No session has been recorded yet. Name one with --session ID.");
  if (!isHashLike(name.word)) return name.hash;
  if (name.word.length === HASH_LENGTH) return name.word.toLowerCase();
  if (name.word.length >= SHORTEST_RAW_ID) return name.hash;
  throw new Error(`No recent session's hash starts with "${name.word}". Give its whole id.`);
}

/** Pauses or resumes a session, even one that has spawned nothing yet, and says what it did. */
export function setPause(
  state: State,
  options: PauseOptions,
): { session: string; paused: boolean; message: string } {
  const { paused } = options;
  const session = hashOf(options);
  (paused ? pause : resume)(state, session);
  const short = session.slice(0, 8);
  const message = paused
    ? `Routing is paused for session ${short}, for 12 hours or until \`downshift session --resume\`.`
    : `Routing is on for session ${short}.`;
  return { session, paused, message };
}

/** Picks a row by its number or by the start of its feedback id. */
function rowNamed({ subagents }: SessionSummary, word: string): Subagent {
  const wanted = word.trim().toLowerCase();
  const row = subagents.find(({ number }) => String(number) === wanted) ??
    subagents.find(({ spawn }) => isHashLike(wanted) && spawn.decision.id?.startsWith(wanted));
  if (row) return row;
  throw new UsageError(`This session has no row "${word}". Its rows are 1 to ${subagents.length}.`);
}

const MODES = ["tree", "why", "pause", "resume", "panel"] as const;
const SWITCH = { type: "boolean" } as const;

export const command = defineCommand({
  help: `Usage: downshift session [--tree | --why [ROW] | --pause | --resume | --panel]
                         [--session ID] [--json] [--events PATH]...

Flags:
  --tree         List the session's subagents (the default)
  --why [ROW]    Explain a row, by its number or feedback id. The default is the latest
  --detail       With --why, add the codes that the log has
  --pause        Leave its spawns unchanged, for up to 12 hours
  --resume       Route its spawns again
  --panel        Print JSON with ready-made labels, for an editor or a status bar
  --session ID   Its id, its hash, or 8 or more digits of the hash. The default is the
                 Claude Code session that runs the command, or else the latest
  --json         Print JSON
  --events PATH  Read this log, or this folder of logs, instead; may be repeated

Examples:
  downshift session
  downshift session --why 3
  downshift session --pause --session 3f9a1c2e`,
  flags: {
    ...EVENTS_FLAG,
    tree: SWITCH,
    why: SWITCH,
    detail: SWITCH,
    pause: SWITCH,
    resume: SWITCH,
    panel: SWITCH,
    json: SWITCH,
    session: { type: "string" },
  },
  mostArgs: 1,
  access: withTitles(CATCH_UP_ACCESS),
  gather: async (call) => ({
    catchUp: await prepareCatchUp(call),
    titles: await Titles.load(call.env),
  }),
  async run(call, { catchUp, titles }) {
    const { flags, state, env, args: [row] } = call;
    const [mode = "tree", other] = MODES.filter((mode) => flags[mode]);
    if (other) throw new UsageError(`--${mode} and --${other} cannot be used together.`);
    if (row !== undefined && mode !== "why") throw new UsageError(`Unexpected argument "${row}".`);
    const word = flags.session || (flags.events ? undefined : env("CLAUDE_CODE_SESSION_ID"));
    const name = word ? await sessionName(word) : undefined;
    await catchUp();
    const { run, skipped } = findSession(state, { name, logs: logsOf(call) });

    if (mode === "pause" || mode === "resume") {
      const { message, ...result } = setPause(state, { run, name, paused: mode === "pause" });
      return flags.json ? printJson(result) : print(message);
    }
    const note = skippedNote(skipped);
    if (note) warn(note);
    const isJson = flags.json || mode === "panel";
    const moment = { screen: { ...measureScreen(), rows: Infinity }, now: Date.now() };
    if (!run) {
      const advice = flags.session
        ? `No recent subagent belongs to session "${flags.session}". Leave out --session to see the latest.`
        : `No subagent has been recorded ${name ? "in this session " : ""}yet. ${FIRST_STEPS}`;
      return isJson
        ? printJson(noSessionJson(advice))
        : print(...wrap(advice, moment.screen.columns));
    }
    await titles.lookUp(run.spawns);
    const session = summariseRun(run, { state, now: moment.now, titles });
    if (mode === "why") {
      const chosen = row === undefined ? session.latest : rowNamed(session, row);
      return isJson
        ? printJson(whyJson(session, chosen))
        : print(...whyView(chosen, { ...moment, detail: flags.detail }));
    }
    if (isJson) printJson((mode === "panel" ? panelJson : sessionJson)(session));
    else print(...sessionView(session, moment));
  },
});
