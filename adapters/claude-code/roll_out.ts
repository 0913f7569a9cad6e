import * as z from "zod/mini";
import type { RollOut, RollOutOptions } from "../../src/harness/installer.ts";
import { MANAGED_POLICY } from "../../src/store/settings/policy_paths.ts";
import { UnusableFile } from "../../src/system/files.ts";
import { parseJson, tryParseJson } from "../../src/system/json.ts";
import { managedFolder } from "./folders.ts";
import { asJson, pluginContents } from "./plugin_files.ts";

const MARKETPLACE = "downshift-managed";
const MARKETPLACE_FILE = ".claude-plugin/marketplace.json";
const SETTINGS_FILE = "managed-settings.json";

/** An administrator may have added keys of their own, which stay. */
function earlierSettings({ folder, read }: RollOutOptions) {
  const path = `${folder}/${SETTINGS_FILE}`;
  const table = z.optional(z.record(z.string(), z.unknown()));
  const schema = z.looseObject({
    extraKnownMarketplaces: table,
    enabledPlugins: table,
    env: table,
  });
  return parseJson(read(path) ?? "{}", { path, schema });
}

function assertFree({ folder, read, isTaken }: RollOutOptions): void {
  const marketplace = Object(tryParseJson(read(`${folder}/${MARKETPLACE_FILE}`) ?? ""));
  const isOurs = marketplace.name === MARKETPLACE && marketplace.plugins?.length === 1;
  const taken = [MARKETPLACE_FILE, "downshift"].find((name) => isTaken(`${folder}/${name}`));
  if (isOurs || !taken) return;
  throw new UnusableFile(`${folder}/${taken}`, "is not as setup wrote it. Name another folder.");
}

function stepsFor(folder: string, deployedAt: string): string[] {
  return [
    "Install Downshift, on the PATH. Without it, subagents run unchanged.",
    `Put that folder at ${deployedAt}, where only an administrator can write.`,
    [
      `Add ${folder}/${SETTINGS_FILE} to Claude Code's managed settings, or copy it to:`,
      ...Object.entries({ Linux: "linux", macOS: "darwin", Windows: "windows" }).map(([name, os]) =>
        `${name.padEnd(8)} ${managedFolder(os)}/managed-settings.d/downshift.json`
      ),
    ].join("\n"),
  ];
}

/** Makes a marketplace with our plugin, and the managed settings that enable it. */
export function rollOut(options: RollOutOptions): RollOut {
  assertFree(options);
  const { extraKnownMarketplaces: known, enabledPlugins, env, ...rest } = earlierSettings(options);
  const { folder, deployedAt = Object(known?.[MARKETPLACE]).source?.path ?? folder } = options;
  const policy = (options.policy ?? env?.[MANAGED_POLICY]) || undefined;
  const variables = { ...env, [MANAGED_POLICY]: policy };
  const plugin = Object.entries(pluginContents()).map((
    [name, text],
  ) => [`downshift/${name}`, text]);
  const files = {
    [MARKETPLACE_FILE]: asJson({
      name: MARKETPLACE,
      description: "Downshift, as your organisation installs it",
      owner: { name: "Your organisation" },
      plugins: [{ name: "downshift", source: "./downshift" }],
    }),
    ...Object.fromEntries(plugin),
    [SETTINGS_FILE]: asJson({
      ...rest,
      // Unlike a git source, this works from the first run, and in `-p`.
      extraKnownMarketplaces: {
        ...known,
        [MARKETPLACE]: { source: { source: "directory", path: deployedAt } },
      },
      enabledPlugins: { ...enabledPlugins, [`downshift@${MARKETPLACE}`]: true },
      env: Object.values(variables).some((value) => value !== undefined) ? variables : undefined,
    }),
  };
  return {
    files,
    policy: policy ? String(policy) : undefined,
    steps: stepsFor(folder, deployedAt),
  };
}
