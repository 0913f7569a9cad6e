import { HARNESSES } from "../../adapters/mod.ts";
import { fileSystemRoots } from "../system/seal.ts";
import { table } from "../system/terminal/layout.ts";
import { plainText, print, printJson, style } from "../system/terminal/output.ts";
import { COMMANDS } from "./mod.ts";
import { type Command, defineCommand } from "./shared/command.ts";
import { HOOK_ROLES, type Role, VARIABLES } from "./shared/permissions.ts";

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

function commandRoles(): Promise<Role[]> {
  return Promise.all(COMMANDS.map(async ({ name, load }) => {
    const { state, reads, writes } = (await load()).command.access;
    const describe = (hasState: boolean, other?: string) =>
      [hasState && "state directory", other].filter(Boolean).join(", ") || "nothing";
    return {
      name,
      read: describe(state !== "none", reads),
      write: describe(state === "write", writes),
    };
  }));
}

function roleTable(roles: Role[]): string {
  return table(
    roles.flatMap((
      { name, read, write },
    ) => [[name, style.dim("read"), read], ["", style.dim("write"), write]]),
    { indent: "  " },
  );
}

/** `downshift sandbox` */
export const command: Command = defineCommand({
  help: `Usage: downshift sandbox [--json]

Lists what each role may touch. Then it seals itself as a hook does, and tries what a hook must not
be able to do. It exits with 1 if the runtime allows any of it.

Example:
  downshift sandbox`,
  flags: { json: { type: "boolean" } },
  access: { state: "write" },
  gather: commandRoles,
  run({ flags, state, executable }, commands) {
    const stateDirectory = state.locations.directory;
    const probes = probeSandbox({ stateDirectory, executable });
    const gathers = HARNESSES.map(({ capabilities: { harness, gathers } }) => ({
      harness,
      gathers,
    }));
    const sealed = probes.every(({ refused }) => refused);

    if (flags.json) {
      printJson({
        sealed,
        state_directory: stateDirectory,
        probes,
        hooks: HOOK_ROLES,
        gathering: gathers,
        commands,
        variables: VARIABLES,
      });
    } else {
      print(
        `No role can open a socket, start a process or load native code.`,
        `The state directory is ${plainText(stateDirectory)}`,
        style.bold("\nHooks"),
        roleTable(HOOK_ROLES),
        style.bold("\nWhat a command hook gathers (nothing under DOWNSHIFT_SANDBOX=strict)"),
        table([
          ["all", ".downshift/policy.json, in the project and the folders above it"],
          ...gathers.flatMap(({ harness, gathers }) =>
            gathers.map((files, index) => [index ? "" : harness, files])
          ),
        ], { indent: "  " }),
        style.bold("\nCommands"),
        roleTable(commands),
        style.bold("\nProof, from this process, sealed as a hook is"),
        table(
          probes.map((
            { action, refused },
          ) => [refused ? style.green("refused") : style.red("ALLOWED"), action]),
          { indent: "  " },
        ),
      );
    }
    return sealed ? 0 : 1;
  },
});
