import { fileSystemRoots } from "./seal.ts";

/** One forbidden action, and whether the runtime refused it. */
export interface Probe {
  action: string;
  refused: boolean;
}

/** Only the runtime's own refusal counts: the system's could come from a mere file mode. */
function isRefused(attempt: () => void): boolean {
  try {
    attempt();
    return false;
  } catch (error) {
    return /^Requires \w+ access/.test((error as Error).message);
  }
}

/** Tries each thing that a sealed process must not be able to do. */
export function probeSandbox(
  { stateDirectory, executable }: { stateDirectory: string; executable: string },
): Probe[] {
  const besideState = `${stateDirectory}/../.downshift-probe-${crypto.randomUUID()}`;
  const read = () => Deno.openSync(executable).close();
  const attempts: Record<string, () => void> = {
    "read a file outside the state directory": read,
    "write a file outside the state directory": () => {
      Deno.openSync(besideState, { write: true, createNew: true }).close();
      Deno.removeSync(besideState);
    },
    "open a loopback socket": () => Deno.listen({ hostname: "127.0.0.1", port: 0 }).close(),
    "start a subprocess": () => new Deno.Command(executable, { args: ["version"] }).outputSync(),
    "ask for wider access, then read again": () => {
      for (const path of [...fileSystemRoots(), executable]) {
        Deno.permissions.requestSync({ name: "read", path });
      }
      read();
    },
  };
  return Object.entries(attempts).map(([action, attempt]) => ({
    action,
    refused: isRefused(attempt),
  }));
}
