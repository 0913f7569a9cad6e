import { sessionsFolder } from "../../adapters/copilot/home.ts";
import type { Access, Invocation } from "../cli/command.ts";
import { State } from "../state/state.ts";
import { type Ledger, readLedger } from "./history/ledger.ts";
import { type EVENTS_FLAG, LOG_ACCESS, logsOf } from "./log_flags.ts";

type Call = Pick<Invocation<typeof EVENTS_FLAG>, "flags" | "state" | "env">;

/** Lets a command bring the log up to date as well as read it. */
export const CATCH_UP_ACCESS = {
  state: "write",
  reads: `${LOG_ACCESS.reads}, or else Copilot's session files`,
  paths: (call: Call) =>
    call.flags.events ? LOG_ACCESS.paths(call) : { read: [sessionsFolder(call.env)] },
} satisfies Access<typeof EVENTS_FLAG>;

function usesCopilot({ env }: Call): boolean {
  try {
    return Deno.statSync(sessionsFolder(env)).isDirectory;
  } catch {
    return false;
  }
}

/** Logs the tokens that Copilot wrote down only after its last hook had run. */
export async function catchUp(call: Call): Promise<void> {
  if (call.flags.events || !usesCopilot(call)) return;
  // This brings in the whole hook pipeline, so it is loaded only where it may have work.
  const { collectLateUsage } = await import("../../adapters/copilot/late_usage.ts");
  await collectLateUsage(new State(call.state.locations), call.env);
}

/** Brings the log up to date, and reads all of the logs that a call asks for. */
export async function freshLedger(call: Call): Promise<Ledger> {
  await catchUp(call);
  return readLedger(call.state, { logs: logsOf(call) });
}
