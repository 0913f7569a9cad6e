import { CAPABILITIES } from "../../../adapters/capabilities.ts";
import { HOOK_ROLES, type Role, VARIABLES } from "../../sandbox/permissions.ts";
import { probeSandbox } from "../../sandbox/self_check.ts";
import { plainText } from "../../terminal/plain_text.ts";
import { print, printJson } from "../../terminal/print.ts";
import { style } from "../../terminal/style.ts";
import { table } from "../../terminal/table.ts";
import { type Command, defineCommand } from "../command.ts";
import { COMMANDS } from "../commands.ts";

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
    const gathers = Object.values(CAPABILITIES).map(({ harness, gathers }) => ({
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
