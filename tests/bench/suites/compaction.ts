import { builtInSamples } from "../../../src/commands/context/benchmark.ts";
import { compact } from "../../../src/compaction/compactor.ts";
import { Scratch } from "../../support/scratch.ts";
import { interleave, printTimings } from "../measure.ts";

export const title = "30 KB in process and through the hook; a long stream through the filter";

const fill = (text, size) => text.repeat(Math.ceil(size / text.length)).slice(0, size);

/** The most memory that a process has held, where the system tells. */
function peakMemory(pid) {
  if (Deno.build.os !== "linux") return "unobserved";
  const kilobytes = /VmHWM:\s*(\d+)/.exec(Deno.readTextFileSync(`/proc/${pid}/status`))[1];
  return `${Math.round(kilobytes / 1024)} MB`;
}

async function stream(scratch, { text, megabytes }) {
  const megabyte = new TextEncoder().encode(fill(text, 1e6));
  const start = performance.now();
  const child = scratch.spawn(["context", "compress", "safe"]);
  const drained = child.stdout.pipeTo(new WritableStream());
  const writer = child.stdin.getWriter();
  for (let count = 0; count < megabytes; count++) await writer.write(megabyte);
  const peak = peakMemory(child.pid);
  await Promise.all([writer.close(), drained, child.stderr.cancel(), child.status]);
  const seconds = (performance.now() - start) / 1000;
  console.log(`filter, ${megabytes} MB: ${seconds.toFixed(1)} s, peak memory ${peak}`);
}

export async function run({ quick }) {
  using scratch = new Scratch();
  await scratch.run(["context", "enable"]);
  const samples = builtInSamples().map((it) => ({ ...it, output: fill(it.output, 29_999) }));
  const inProcess = samples.map((it) => [it.command, () => compact(it.output, it)]);
  printTimings(await interleave(Object.fromEntries(inProcess), { rounds: 200 }));

  const [{ command, output }] = samples;
  const hook = (stdout) => () =>
    scratch.run(["context", "hook", "claude-code"], {
      stdin: {
        hook_event_name: "PostToolUse",
        tool_name: "Bash",
        tool_input: { command },
        tool_response: { stdout },
      },
    });
  const hooks = { "hook, empty": hook(""), "hook, 30 KB": hook(output) };
  printTimings(await interleave(hooks, { rounds: quick ? 10 : 60 }), () => "hook, empty");

  for (const megabytes of quick ? [10, 100] : [100, 1000]) {
    await stream(scratch, { text: output, megabytes });
  }
}
