import { OutsideFiles } from "../harness/outside_files.ts";
import type { SampleSpawn, Wire } from "../harness/wire.ts";
import type { State } from "../store/state.ts";
import type { Environment } from "../system/environment.ts";
import { type Answer, answer } from "./answer.ts";
import { gather, gatherPolicies, type Request } from "./gather.ts";

/** A made-up spawn, gathered as a command hook would gather it. */
export interface DryRun {
  wire: Wire;
  request?: Request;
}

/** Gathers a made-up spawn through a real adapter. Call it before the seal. */
export function gatherSample(
  wire: Wire,
  { env, ...spawn }: Omit<SampleSpawn, "sessionId" | "callId"> & { env: Environment },
): DryRun {
  const payload = wire.sample({ ...spawn, sessionId: "dry-run", callId: "dry-run" });
  const outside = new OutsideFiles(env);
  const request = gather(wire, { payload, outside });
  return { wire, request: request && { ...request, policyFiles: gatherPolicies(request.input) } };
}

/** Answers a made-up spawn as the hook would outside the control group, and stores nothing. */
export async function answerSample(
  { wire, request }: DryRun,
  { env, state }: { env: Environment; state: State },
): Promise<Answer | undefined> {
  const withoutControl: Environment = (name) =>
    name === "DOWNSHIFT_CONTROL_SHARE" ? "0" : env(name);
  return request && await answer(request, { wire, entry: "hook", env: withoutControl, state });
}
