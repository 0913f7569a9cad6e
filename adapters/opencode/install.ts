import type { Installer } from "../../src/harness/installer.ts";
import { numbered, ownPath } from "../../src/harness/own_path.ts";
import { embeddedBundle } from "../../src/system/embedded_bundle.ts";
import type { Environment } from "../../src/system/environment.ts";
import type { Installation } from "./envelope.ts";

function configFolder({ env, home }: { env: Environment; home: string }): string {
  return `${env("XDG_CONFIG_HOME") ?? `${home}/.config`}/opencode`;
}

const isOurs = (text: string) =>
  /^\/\/ Written by `downshift setup`.*\r?\nconst DOWNSHIFT_INSTALLATION = /m.test(text);

function pluginText(installation: Installation): string {
  return [
    "// Written by `downshift setup`.",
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
    const content = pluginText({ executable: context.executable, variables: context.variables });
    const paths = numbered(`${configFolder(context)}/plugins/downshift`, ".js");
    return [{ kind: "owned", path: ownPath(context, { paths, isOurs }), content, isOurs }];
  },

  advise: ({ plugin }) =>
    plugin ? [] : [{
      level: "problem",
      message: "OpenCode has no command hooks, so nothing is routed there without the plugin.",
      fix: "Run `downshift setup opencode --plugin`.",
    }],
};
