import type { Access, Invocation } from "../cli/command.ts";
import { numberFlag } from "../cli/usage_error.ts";
import { type Log, namedLogs, ownLog } from "../log/log_files.ts";
import type { Period } from "./figures/stats.ts";

const DEFAULT_DAYS = 30;

/** The flag that every reader of the log takes. */
export const EVENTS_FLAG = { events: { type: "string", multiple: true } } as const;

/** The flag of the reports that cover a period. */
export const DAYS_FLAG = { days: { type: "string" } } as const;

type Call = Pick<Invocation<typeof EVENTS_FLAG>, "flags" | "state">;

// Rotated files are found before the seal, so that only they are granted and not their folder.
const found = new WeakMap<string[], Log[]>();

function logsNamedBy(paths: string[]): Log[] {
  if (!found.has(paths)) found.set(paths, namedLogs(paths));
  return found.get(paths)!;
}

/** Lists the logs that a call asks for: those of `--events`, else this machine's. */
export function logsOf({ flags, state }: Call): Log[] {
  return flags.events ? logsNamedBy(flags.events) : [ownLog(state)];
}

/** Lets a command read the state directory and the logs that `--events` names. */
export const LOG_ACCESS = {
  state: "read",
  reads: "the logs named by --events",
  paths: ({ flags }: Call) => ({
    read: logsNamedBy(flags.events ?? []).flat().map(({ path }) => path),
  }),
} satisfies Access<typeof EVENTS_FLAG>;

/** Reads `--days`. */
export function periodOf({ days }: { days?: string }, usualDays = DEFAULT_DAYS): Period {
  return { days: numberFlag(days, { name: "days" }) ?? usualDays, now: Date.now() };
}
