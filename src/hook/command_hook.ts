import { OutsideFiles } from "../harness/outside_files.ts";
import type { Reply, Wire } from "../harness/wire.ts";
import { locateState, stateGrants } from "../store/locations.ts";
import { State } from "../store/state.ts";
import { processEnvironment as env } from "../system/environment.ts";
import { writeAll } from "../system/files.ts";
import { readPayload } from "../system/payload.ts";
import { narrow, sandboxMode } from "../system/seal.ts";
import { answerAndStore } from "./answer.ts";
import { failOpen } from "./fail_open.ts";
import { gather, gatherPolicies, type Request } from "./gather.ts";

async function gatherThenSeal(wire: Wire, readable: string[]): Promise<Request | undefined> {
  const strict = sandboxMode(env).mode === "strict";
  if (strict) narrow("read", readable);
  try {
    const outside = new OutsideFiles(env, { sealed: strict });
    const request = gather(wire, { payload: await readPayload(), outside });
    return request &&
      { ...request, policyFiles: strict ? undefined : gatherPolicies(request.input) };
  } finally {
    if (!strict) narrow("read", readable);
  }
}

async function respond(wire: Wire): Promise<Reply> {
  let state;
  try {
    state = new State(locateState(env));
    const grants = stateGrants(state.locations);
    narrow("write", grants.write);
    const request = await gatherThenSeal(wire, grants.read);
    return await answerAndStore(request, { wire, entry: "hook", env, state });
  } catch (error) {
    return await failOpen(error, { wire, entry: "hook", state });
  }
}

/** Answers the one payload on standard input, and exits. Any failure leaves the call unchanged. */
export async function runCommandHook(wire: Wire, { isEnd = false } = {}): Promise<never> {
  // Each missing file is an exception, and nobody reads its stack.
  Error.stackTraceLimit = 0;
  // No harness takes a permission from an end event.
  const atEnd = { unchanged: { stdout: "{}" }, unchangedWith: undefined };
  const { stdout, stderr, exitCode = 0 } = await respond(isEnd ? { ...wire, ...atEnd } : wire);
  try {
    if (stdout) writeAll(Deno.stdout, `${stdout}\n`);
    if (stderr) writeAll(Deno.stderr, stderr);
  } finally {
    // A read of stdin may still be pending, and a closed pipe must not turn into a failing exit.
    Deno.exit(exitCode);
  }
}
