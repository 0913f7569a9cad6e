import { networkInterfaces } from "node:os";

/** Wraps a command so that it runs with only a loopback interface, and with mounts of its own. */
export function isolated(command) {
  const asRoot = Deno.uid() === 0 ? [] : ["--map-root-user"];
  const script = 'PATH="$PATH:/usr/sbin:/sbin" ip link set lo up && exec "$@"';
  return [...asRoot, "--net", "--mount", "sh", "-c", script, "sh", ...command];
}

/** Call before starting a real harness: it must never reach a real API. */
export function assertIsolated() {
  if (Object.keys(networkInterfaces()).join() !== "lo") {
    throw new Error(
      "Real harnesses run only in a loopback-only namespace: use `deno task test:harness`",
    );
  }
}
