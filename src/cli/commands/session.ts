import { FIRST_STEPS, skippedNote } from "../../reports/caveats.ts";
import { CATCH_UP_ACCESS, catchUp } from "../../reports/fresh_history.ts";
import { EVENTS_FLAG, logsOf } from "../../reports/log_flags.ts";
import { findSession, sessionName } from "../../reports/session/find_session.ts";
import { setPause } from "../../reports/session/set_pause.ts";
import {
  noSessionJson,
  panelJson,
  sessionJson,
  whyJson,
} from "../../reports/session/session_json.ts";
import { summariseRun } from "../../reports/session/summary.ts";
import { measureScreen, wrap } from "../../reports/terminal/layout.ts";
import { sessionView, whyView } from "../../reports/terminal/session_view.ts";
import { print, printJson, warn } from "../../terminal/print.ts";
import { defineCommand } from "../command.ts";
import { UsageError } from "../usage_error.ts";

const MODES = ["tree", "why", "pause", "resume", "panel"] as const;
const SWITCH = { type: "boolean" } as const;

export const command = defineCommand({
  help: `Usage: downshift session [--tree | --why | --pause | --resume | --panel] [--session ID]
                         [--json] [--events PATH]...

Flags:
  --tree         List the session's subagents (the default)
  --why          Explain its latest decision
  --pause        Leave its spawns unchanged, for up to 12 hours
  --resume       Route its spawns again
  --panel        Print JSON with ready-made labels, for an editor or a status bar
  --session ID   Its id, its hash, or 8 or more digits of the hash. The default is the
                 Claude Code session that runs the command, or else the latest
  --json         Print JSON
  --events PATH  Read this log, or this folder of logs, instead; may be repeated

Examples:
  downshift session
  downshift session --why
  downshift session --pause --session 3f9a1c2e`,
  flags: {
    ...EVENTS_FLAG,
    tree: SWITCH,
    why: SWITCH,
    pause: SWITCH,
    resume: SWITCH,
    panel: SWITCH,
    json: SWITCH,
    session: { type: "string" },
  },
  access: CATCH_UP_ACCESS,
  async run(call) {
    const { flags, state, env } = call;
    const [mode = "tree", other] = MODES.filter((mode) => flags[mode]);
    if (other) throw new UsageError(`--${mode} and --${other} cannot be used together.`);
    const word = flags.session || (flags.events ? undefined : env("CLAUDE_CODE_SESSION_ID"));
    const name = word ? await sessionName(word) : undefined;
    await catchUp(call);
    const { run, skipped } = findSession(state, { name, logs: logsOf(call) });

    if (mode === "pause" || mode === "resume") {
      const { message, ...result } = setPause(state, { run, name, paused: mode === "pause" });
      return flags.json ? printJson(result) : print(message);
    }
    const note = skippedNote(skipped);
    if (note) warn(note);
    const isJson = flags.json || mode === "panel";
    const scene = { screen: { ...measureScreen(), rows: Infinity }, now: Date.now() };
    if (!run) {
      const advice = flags.session
        ? `No recent subagent belongs to session "${flags.session}". Leave out --session to see the latest.`
        : `No subagent has been recorded ${name ? "in this session " : ""}yet. ${FIRST_STEPS}`;
      return isJson
        ? printJson(noSessionJson(advice))
        : print(...wrap(advice, scene.screen.columns));
    }
    const session = summariseRun(run, { state, now: scene.now });
    if (isJson) printJson({ tree: sessionJson, why: whyJson, panel: panelJson }[mode](session));
    else print(...(mode === "why" ? whyView : sessionView)(session, scene));
  },
});
