import type { Installer } from "../../src/harness/installer.ts";
import { numbered, ownPath } from "../../src/harness/own_path.ts";
import type { Capabilities } from "../../src/harness/wire.ts";
import { embeddedBundle } from "../../src/system/embedded_bundle.ts";
import type { Environment } from "../../src/system/environment.ts";
import { capabilities } from "./capabilities.ts";
import type { Installation } from "./envelope.ts";

const isOurs = (text: string) =>
  /^\/\/ Written by `downshift setup`.*\r?\nconst DOWNSHIFT_INSTALLATION = /m.test(text);

function pluginText(installation: Installation): string {
  return [
    "// Written by `downshift setup`.",
    `const DOWNSHIFT_INSTALLATION = ${JSON.stringify(installation, null, 2)};`,
    embeddedBundle("downshift:embed:adapters/opencode/plugin/main.ts"),
  ].join("\n");
}

/** Writes one plugin file, which OpenCode or a fork of it finds without any change to its settings. */
export function pluginInstaller({ harness, title }: Capabilities): Installer {
  const configFolder = ({ env, home }: { env: Environment; home: string }) =>
    `${env("XDG_CONFIG_HOME") ?? `${home}/.config`}/${harness}`;
  return {
    commands: [harness],
    folders: (machine) => [configFolder(machine)],

    files(context) {
      if (!context.plugin) return [];
      const { executable, variables } = context;
      const content = pluginText({ harness, executable, variables });
      const paths = numbered(`${configFolder(context)}/plugins/downshift`, ".js");
      return [{ kind: "owned", path: ownPath(context, { paths, isOurs }), content, isOurs }];
    },

    advise: ({ plugin }) =>
      plugin ? [] : [{
        level: "problem",
        message: `${title} has no command hooks, so nothing is routed there without the plugin.`,
        fix: `Run \`downshift setup ${harness} --plugin\`.`,
      }],
  };
}

/** OpenCode's installer. */
export const installer: Installer = pluginInstaller(capabilities);
