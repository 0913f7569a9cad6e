import type { Host } from "./host.ts";

/** Settles as the work does, or gives undefined once the time is up. */
export async function within<Value>(
  $: Host,
  ms: number,
  work: Promise<Value>,
): Promise<Value | undefined> {
  let timer: { cancel(): void } | undefined;
  const timeUp = new Promise<undefined>((resolve) => {
    timer = $.clock.after(ms, () => resolve(undefined));
  });
  try {
    return await Promise.race([work, timeUp]);
  } finally {
    timer?.cancel();
  }
}
