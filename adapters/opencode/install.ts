import { VARIABLES } from "../../src/sandbox/permissions.ts";
import type { Environment } from "../../src/state/environment.ts";
import { embeddedBundle } from "../shared/embedded_bundle.ts";
import type { Installer } from "../installer.ts";
import type { Installation } from "./plugin/downshift_process.ts";

function configFolder({ env, home }: { env: Environment; home: string }): string {
  return `${env("XDG_CONFIG_HOME") ?? `${home}/.config`}/opencode`;
}

function pluginText(installation: Installation): string {
  return [
    "// Written by `downshift setup`, which replaces any edits.",
    `const DOWNSHIFT_INSTALLATION = ${JSON.stringify(installation, null, 2)};`,
    embeddedBundle("downshift:embed:adapters/opencode/plugin/main.ts"),
  ].join("\n");
}

/** Writes one plugin file, which OpenCode finds without any change to its settings. */
export const installer: Installer = {
  commands: ["opencode"],
  folders: (machine) => [configFolder(machine)],

  files(context) {
    if (!context.plugin) return [];
    const content = pluginText({ executable: context.executable, variables: VARIABLES });
    return [{ kind: "owned", path: `${configFolder(context)}/plugins/downshift.js`, content }];
  },

  advise: ({ plugin }) =>
    plugin ? [] : [{
      level: "problem",
      message: "OpenCode has no command hooks, so nothing is routed there without the plugin.",
      fix: "Run `downshift setup opencode --plugin`.",
    }],
};
