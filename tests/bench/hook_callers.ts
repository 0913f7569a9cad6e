import assert from "node:assert/strict";
import { harnessNamed } from "../../adapters/mod.ts";
import { writeLauncher } from "../../src/tasks/launcher.ts";
import { DOWNSHIFT } from "../support/scratch.ts";

/** A look-up of about the median length of real delegations. */
export const BRIEF = {
  description: "Find tax helpers",
  prompt: `I am about to change how sales tax is rounded, and need to know where it is used first.

Search the repository for every place that computes or displays sales tax:
1. Functions named like addTax, computeTax or taxFor, in src/ and packages/.
2. Their callers, with the file path and line number of each call.
3. The tests that cover them, under tests/ or in *.test.ts files.
4. Any constants or configuration files that hold rates, such as config/regions.json.
5. Mentions in the docs folder and in the README.

Start from src/checkout/totals.ts, which I know imports at least one of them. The admin app in
packages/admin may have a copy of its own, so look there too. Skip node_modules, dist and
generated clients.

For each function, report its name, its path, its signature, whether it is exported, and one
sentence on what it does. For each caller, report the path, the line and the enclosing function.
For each test file, list the names of the test cases.

This is a read-only search: do not edit, create or delete any file, and do not run the test suite.
Keep the answer under 400 words, as a list grouped by package, with the most used function first.
If you find nothing for one of the five points, just say so.`,
};

/** Runs a program as a harness runs a hook: writes its input, and waits for its output and exit. */
export async function runProcess(scratch, { program, args = [], env, input }) {
  const child = scratch.spawn(args, { program, env });
  const writer = child.stdin.getWriter();
  // An empty script may exit before it is fed.
  await writer.write(new TextEncoder().encode(input)).then(() => writer.close()).catch(() => {});
  await child.output();
}

/** Makes an action that sends one spawn through a harness's command hook. */
export async function hookCall(scratch, harness, { program = DOWNSHIFT, fields } = {}) {
  const { wire } = await harnessNamed(harness).wire();
  const spawn = { ...BRIEF, model: wire.capabilities.frontierModel, cwd: scratch.project };
  // A cache shared with other scripts is slower to open, which would flatter every ratio.
  const env = { XDG_CACHE_HOME: Deno.makeTempDirSync({ dir: scratch.home }) };
  return () => {
    // A new session each time, since KiroCrew lets the second call of one pass.
    const payload = wire.sample({
      ...spawn,
      sessionId: crypto.randomUUID(),
      callId: crypto.randomUUID(),
    });
    return runProcess(scratch, {
      program,
      env,
      args: [harness],
      input: JSON.stringify({ ...payload, ...fields }),
    });
  };
}

/** Makes an action that runs an empty script exactly as the launcher runs a hook. */
export function emptyScriptCall(scratch, { codeCache = true } = {}) {
  const folder = Deno.makeTempDirSync({ dir: scratch.home });
  const program = writeLauncher(folder, { script: scratch.write("empty.js", ""), codeCache });
  return hookCall(scratch, "claude-code", { program });
}

/** Starts a resident process. `decide()` sends it one spawn and waits for the answer. */
export async function startResident(scratch, harness, { program } = {}) {
  const { wire } = await harnessNamed(harness).residentWire();
  const child = scratch.spawn(["resident", harness], { program });
  const writer = child.stdin.getWriter();
  const reader = child.stdout.getReader();
  const spawn = {
    ...BRIEF,
    model: wire.capabilities.frontierModel,
    cwd: scratch.project,
    sessionId: "resident",
  };
  let calls = 0;
  return {
    pid: child.pid,
    async decide() {
      const line = JSON.stringify(wire.sample({ ...spawn, callId: `call-${calls++}` }));
      await writer.write(new TextEncoder().encode(`${line}\n`));
      while ((await reader.read()).value.at(-1) !== 10);
    },
    async [Symbol.asyncDispose]() {
      await writer.close();
      await child.status;
    },
  };
}

/** Fails a benchmark that timed something cheaper than real routing. */
export function assertRouted(events) {
  assert.ok(events.length > 0);
  const other = events.find(({ outcome }) =>
    outcome !== "rewrite_emitted" && outcome !== "blocked"
  );
  assert.ok(!other, `Not routed: ${JSON.stringify(other)}`);
}
