import { withDeadline } from "../../system/deadline.ts";

const OUTPUT_LIMIT = 1024 * 1024;

/** What a program printed and how it exited, or which limit stopped it. */
export type Exchange = { code: number; stdout: string; stderr: string } | { stopped: string };

async function readText(stream: ReadableStream<Uint8Array>): Promise<string> {
  const decoder = new TextDecoder();
  let text = "";
  for await (const chunk of stream) {
    text += decoder.decode(chunk, { stream: true });
    if (text.length > OUTPUT_LIMIT) throw new RangeError("printed over 1 MiB");
  }
  return text;
}

/** Gives a program its input and collects its output, within limits of time and size. */
export async function exchange(
  program: string,
  { input, seconds, ...options }: Deno.CommandOptions & { input: string; seconds: number },
): Promise<Exchange> {
  // Not `node:child_process`, which starts another Deno with every permission.
  const pipes = { stdin: "piped", stdout: "piped", stderr: "piped" } as const;
  const child = new Deno.Command(program, { ...options, ...pipes }).spawn();
  // A program may exit without reading its input.
  new Blob([input]).stream().pipeTo(child.stdin).catch(() => {});
  const signal = AbortSignal.timeout(seconds * 1000);
  try {
    const ended = Promise.all([child.status, readText(child.stdout), readText(child.stderr)]);
    const [{ code }, stdout, stderr] = await withDeadline(ended, signal);
    return { code, stdout, stderr };
  } catch (error) {
    try {
      child.kill("SIGKILL");
    } catch {
      // It has ended already.
    }
    await child.status;
    return { stopped: signal.aborted ? `took over ${seconds} s` : (error as Error).message };
  }
}
