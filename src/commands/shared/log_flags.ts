import { HARNESSES } from "../../../adapters/mod.ts";
import { type Ledger, readLedger } from "../../ledger/ledger.ts";
import type { Period } from "../../ledger/stats.ts";
import { type Log, ownLog } from "../../store/log/files.ts";
import { type NamedLogs, namedLogs } from "../../store/log/named_logs.ts";
import { State } from "../../store/state.ts";
import { look } from "../../system/disk.ts";
import { plainText, warn } from "../../system/terminal/output.ts";
import type { Access, Invocation } from "./command.ts";
import { numberFlag } from "./usage_error.ts";

const DEFAULT_DAYS = 30;

/** The flag that every reader of the log takes. */
export const EVENTS_FLAG = { events: { type: "string", multiple: true } } as const;

/** The flag of the reports that cover a period. */
export const DAYS_FLAG = { days: { type: "string" } } as const;

type Call = Pick<Invocation<typeof EVENTS_FLAG>, "flags" | "state" | "env">;

// A file's rotated files are found before the seal, so that only they are granted and not their folder.
const found = new WeakMap<string[], NamedLogs>();

function logsNamedBy(paths: string[]): NamedLogs {
  if (found.has(paths)) return found.get(paths)!;
  const named = namedLogs(paths);
  for (const path of named.leftOut) {
    warn(`downshift: left out ${plainText(path)}, which is no plain or gzipped log`);
  }
  found.set(paths, named);
  return named;
}

/** Lists the logs that a call asks for: those of `--events`, else this machine's. */
export function logsOf({ flags, state }: Call): Log[] {
  return flags.events ? logsNamedBy(flags.events).logs : [ownLog(state)];
}

/** Lets a command read the state directory and the logs that `--events` names. */
export const LOG_ACCESS = {
  state: "read",
  reads: "the logs named by --events",
  paths: ({ flags }: Call) => ({
    read: logsNamedBy(flags.events ?? []).grants,
  }),
} satisfies Access<typeof EVENTS_FLAG>;

/** Reads `--days`. */
export function periodOf({ days }: { days?: string }, usualDays = DEFAULT_DAYS): Period {
  return { days: numberFlag(days, { name: "days" }) ?? usualDays, now: Date.now() };
}

/** Lets a command bring the log up to date as well as read it. */
export const CATCH_UP_ACCESS = {
  state: "write",
  reads: `${LOG_ACCESS.reads}, or else Copilot's session files`,
  paths: (call: Call) =>
    call.flags.events
      ? LOG_ACCESS.paths(call)
      : { read: HARNESSES.flatMap(({ lateReports }) => lateReports?.folder(call.env) ?? []) },
} satisfies Access<typeof EVENTS_FLAG>;

/** Logs the tokens that a harness wrote down only after its last hook had run. */
export type CatchUp = () => Promise<void>;

/** Loads what catching up takes. That is the whole hook pipeline, so only where it may have work. */
export async function prepareCatchUp({ flags, env, state }: Call): Promise<CatchUp> {
  const late = HARNESSES.filter(({ lateReports }) =>
    !flags.events && lateReports && look(lateReports.folder(env))?.isDirectory
  );
  if (late.length === 0) return () => Promise.resolve();
  const { collectLateReports } = await import("../../hook/late_reports.ts");
  const wires = await Promise.all(late.map(({ wire }) => wire()));
  return async () => {
    for (const [index, { wire }] of wires.entries()) {
      await collectLateReports(late[index]!.lateReports!, {
        wire,
        entry: "hook",
        env,
        state: new State(state.locations),
      });
    }
  };
}

/** Brings the log up to date, and reads all of the logs that a call asks for. */
export async function freshLedger(call: Call, catchUp: CatchUp): Promise<Ledger> {
  await catchUp();
  return readLedger(call.state, { logs: logsOf(call) });
}
