import { LogFollower, namedRun, sessionName } from "../../ledger/find_session.ts";
import type { Run } from "../../ledger/logged_spawn.ts";
import { type SessionSummary, summariseRun } from "../../ledger/session.ts";
import type { Titles } from "../../ledger/titles.ts";
import { State } from "../../store/state.ts";
import { notes, type Screen } from "../../system/terminal/layout.ts";
import { showLive } from "../../system/terminal/live_screen.ts";
import { printJson, style } from "../../system/terminal/output.ts";
import { FIRST_STEPS, skippedNote } from "../shared/caveats.ts";
import type { Invocation } from "../shared/command.ts";
import { EVENTS_FLAG, logsOf } from "../shared/log_flags.ts";
import { UsageError } from "../shared/usage_error.ts";
import { noSessionJson, sessionJson } from "./json.ts";

const LEAST_INTERVAL_MS = 200;
const MOST_INTERVAL_MS = 3_600_000;
const UNIT_MS = { ms: 1, s: 1000, m: 60_000 };

/** The flags of the live views. */
export const LIVE_FLAGS = {
  ...EVENTS_FLAG,
  session: { type: "string" },
  interval: { type: "string" },
  once: { type: "boolean" },
  json: { type: "boolean" },
} as const;

/** The help for {@linkcode LIVE_FLAGS}. */
export const LIVE_HELP =
  `  --session ID     Stay on one session: its id, its hash, or 8 or more digits of the hash
  --interval TIME  How often to look, such as 500ms or 2s (default 1s, at least 200ms)
  --once           Print one frame and exit
  --json           Print the session once, as \`session --json\` does
  --events PATH    Follow this log, or this folder of logs, instead; may be repeated`;

/** What a live view draws from. */
export interface Frame {
  session: SessionSummary;
  runs: Run[];
  screen: Screen;
  now: number;
}

/** Reads `--interval`, such as `500ms`, `2s` or `2`, as milliseconds within the limits. */
export function parseInterval(text = "1s"): number {
  const [, amount, unit = "s"] = text.trim().toLowerCase().match(/^(\d*\.?\d+)(ms|s|m)?$/) ?? [];
  if (!amount) throw new UsageError(`--interval takes a time such as 500ms or 2s, not "${text}".`);
  const milliseconds = Number(amount) * UNIT_MS[unit as keyof typeof UNIT_MS];
  return Math.min(MOST_INTERVAL_MS, Math.max(LEAST_INTERVAL_MS, milliseconds));
}

/** Follows the log and keeps a view of the named session, or of the latest, on screen. */
export async function followSession(
  call: Invocation<typeof LIVE_FLAGS>,
  view: (frame: Frame) => string[],
  { titles }: { titles?: Titles } = {},
): Promise<void> {
  const { flags } = call;
  const intervalMs = parseInterval(flags.interval);
  const name = flags.session ? await sessionName(flags.session) : undefined;
  const follower = new LogFollower(call.state, { logs: logsOf(call) });
  const waiting = name
    ? `Waiting for a subagent of session ${name.word}. Leave out --session to follow the latest.`
    : `No subagent has been recorded yet. ${FIRST_STEPS}`;

  function read({ toEnd }: { toEnd: boolean }) {
    const { runs, live, skipped } = follower.read({ toEnd });
    return { runs, skipped, run: name ? namedRun(runs, name) : live };
  }

  const first = read({ toEnd: Boolean(flags.json) }).run;
  await titles?.lookUp(first?.spawns ?? []);
  if (flags.json) {
    const session = first && summariseRun(first, { state: call.state, now: Date.now(), titles });
    return printJson(session ? sessionJson(session) : noSessionJson(waiting));
  }
  await showLive((screen) => {
    const { runs, run, skipped } = read({ toEnd: Boolean(flags.once) });
    // A new row gets its title in the next frame.
    titles?.lookUp(run?.spawns ?? []);
    const note = skippedNote(skipped);
    const footer = note ? [style.yellow(note)] : [];
    if (!run) {
      const advice = notes([waiting], { width: screen.columns, paint: String });
      return [style.bold("Downshift"), ...advice, ...footer];
    }
    const now = Date.now();
    // A new `State` sees a pause that began since the last frame.
    const session = summariseRun(run, { state: new State(call.state.locations), now, titles });
    const room = { ...screen, rows: screen.rows - footer.length };
    return [...view({ session, runs, screen: room, now }), ...footer];
  }, { intervalMs, once: flags.once });
}
