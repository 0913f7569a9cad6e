import { parse } from "smol-toml";
import * as z from "zod/mini";
import {
  anchorGlob,
  filesEndingIn,
  globRules,
  type ReadRules,
  readSettings,
  type Workplace,
} from "../../src/harness/read_rules.ts";
import { homeDirectory } from "../../src/system/environment.ts";
import { parentPath } from "../../src/system/path.ts";
import { codexHome } from "./capabilities.ts";
import { CLOUD_CACHE, cloudFiles } from "./layers.ts";

const SYSTEM_FOLDER = Deno.build.os === "windows" ? "C:/ProgramData/OpenAI/Codex" : "/etc/codex";

function settingsSchema() {
  const access = z.string();
  const entry = z.union([access, z.number(), z.record(z.string(), access)]);
  const profile = z.object({
    filesystem: z.optional(z.record(z.string(), entry)),
    // Requirements have this, under the name `filesystem`.
    deny_read: z.optional(z.array(z.string())),
  });
  return z.object({ permissions: z.optional(z.record(z.string(), profile)) });
}

function deniedGlobs(table: Record<string, unknown>, prefix = ""): string[] {
  return Object.entries(table).flatMap(([path, access]) => {
    if (typeof access === "object") return deniedGlobs({ ...access }, `${path}/`);
    return typeof access === "string" && !/^(?:read|write)$/i.test(access) ? [prefix + path] : [];
  });
}

/**
 * Reads the paths that requirements and permission profiles deny. A hook is not told which profile
 * is in use, so all of them count.
 */
export function readRules({ env, folders, starts }: Workplace): ReadRules {
  const user = codexHome(env);
  const files = new Set([
    ...filesEndingIn(SYSTEM_FOLDER, ".toml"),
    ...filesEndingIn(user, "config.toml"),
    `${user}/requirements.toml`,
    ...folders.map((folder) => `${folder}/.codex/config.toml`),
  ]);
  const schema = settingsSchema();
  const cloud = readSettings(`${user}/${CLOUD_CACHE}`, {
    parse: (text) => Object.values(cloudFiles(text)).flat().map((toml) => parse(toml)),
    schema: z.array(schema),
  }) ?? [];
  const layers = [
    ...[...files].map((path) => ({
      from: parentPath(path)!,
      ...readSettings(path, { parse, schema }),
    })),
    ...cloud.map((settings) => ({ from: user, ...settings })),
  ];
  return globRules(layers.flatMap(({ from, permissions = {} }) =>
    Object.values(permissions)
      .flatMap(({ filesystem = {}, deny_read = [] }) => [...deniedGlobs(filesystem), ...deny_read])
      .map((glob) => glob.replace(/^:(?:workspace_roots|project_roots|cwd)/, "."))
      .map((glob) => glob.replace(/^:root\/(?!\.$)/, "/"))
      .flatMap((glob) => {
        // `:root` and the like set a default, from which the workspace is excepted.
        if (glob.startsWith(":")) return [];
        if (/^~(?:[\\/]|$)/.test(glob)) {
          return anchorGlob(homeDirectory(env) ?? "", glob.slice(1));
        }
        if (/^(?:\/|[a-z]:[\\/])/i.test(glob)) return anchorGlob("", glob);
        return [from, ...starts].flatMap((folder) => anchorGlob(folder, glob));
      })
  ));
}
