import * as z from "zod/mini";
import { OutsideFiles } from "../harness/outside_files.ts";
import type { Wire } from "../harness/wire.ts";
import { locateState, stateGrants } from "../store/locations.ts";
import type { PolicyFile } from "../store/settings/policy_paths.ts";
import { State } from "../store/state.ts";
import { processEnvironment as env } from "../system/environment.ts";
import { writeAll } from "../system/files.ts";
import { coded, HookError } from "../system/hook_error.ts";
import { streamLines } from "../system/lines.ts";
import { once } from "../system/memo.ts";
import { parsePayload, PAYLOAD_LIMIT } from "../system/payload.ts";
import { seal } from "../system/seal.ts";
import { answer, answerAndStore, type Runner } from "./answer.ts";
import { failOpen } from "./fail_open.ts";
import { gather } from "./gather.ts";

const MOST_UNANSWERED = 100;

const policiesSchema = once(() =>
  z.array(
    z.object({ path: z.string(), text: z.optional(z.string()), problem: z.optional(z.string()) }),
  )
);

/** Answers a request that is not about routing, with a value to send as JSON. */
export type Service = (request: unknown, state: State) => Promise<unknown>;

/** A plugin sends `policies`; one that 0.1.0 installed sends the nearest one's text as `policy`. */
function policiesOf({ policies, policy }: Record<string, unknown>): PolicyFile[] {
  if (typeof policy === "string") return [{ path: ".downshift/policy.json", text: policy }];
  return coded("INVALID_EVENT", () => policiesSchema().parse(policies ?? []));
}

async function respond(
  line: string | undefined,
  runner: Runner,
  services: Record<string, Service>,
): Promise<string> {
  try {
    const payload = parsePayload(line);
    // A plugin cannot log, so it reports with its next request how many went unanswered.
    for (let left = Math.min(Number(payload.unanswered), MOST_UNANSWERED); left > 0; left--) {
      await failOpen(new HookError("NO_ANSWER"), runner);
    }
    const service = Object.entries(services).find(([name]) => name === payload.service)?.[1];
    if (service) return JSON.stringify(await service(payload, runner.state));

    const request = gather(runner.wire, {
      payload,
      outside: new OutsideFiles(env, { sealed: true }),
    });
    const policyFiles = policiesOf(payload);
    return (await answerAndStore(request && { ...request, policyFiles }, runner)).stdout;
  } catch (error) {
    return (await failOpen(error, runner)).stdout;
  }
}

/** Decides a made-up spawn and stores nothing, so that the first real one finds the code compiled. */
async function warmUp(runner: Runner): Promise<void> {
  const { wire } = runner;
  const spawn = {
    prompt: "List the config files.",
    model: wire.capabilities.frontierModel,
    cwd: "",
  };
  const payload = wire.sample({ ...spawn, sessionId: "warm-up", callId: "warm-up" });
  const request = gather(wire, { payload, outside: new OutsideFiles(env, { sealed: true }) });
  // A broken state file is logged when a real spawn meets it.
  if (request) await answer(request, runner).catch(() => {});
}

/**
 * Seals the process, then answers each line of standard input with one line, in order, until the
 * input ends. A line is one of the wire's payloads, with the project's policy files under
 * `policies`, or a request to the `service` that it names.
 */
export async function runResident(wire: Wire, services: Record<string, Service>): Promise<void> {
  const locations = locateState(env);
  seal(stateGrants(locations));
  await warmUp({ wire, entry: "mod", env, state: new State(locations) });
  for await (const line of streamLines(Deno.stdin, PAYLOAD_LIMIT)) {
    // A new `State` for each line lets changed settings and a pause take effect at once.
    const runner: Runner = { wire, entry: "mod", env, state: new State(locations) };
    writeAll(Deno.stdout, `${await respond(line, runner, services)}\n`);
  }
}
