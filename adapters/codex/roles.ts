import * as z from "zod/mini";
import type { Outside } from "../../src/harness/wire.ts";
import { homeDirectory } from "../../src/system/environment.ts";
import { baseName, resolvePath } from "../../src/system/path.ts";
import { readToml } from "./config.ts";
import { type Layer, loadLayers, SettingsReader } from "./layers.ts";

const FOLDER_DEPTH = 5;

/** What a role fixes for its children, whatever the call says. */
export interface Role {
  model?: string;
  effort?: string;
  provider?: string;
}

function roleFiles(outside: Outside, folder: string, depth = FOLDER_DEPTH): string[] {
  return outside.list(folder).flatMap(({ name, isDirectory, isFile }) => {
    const path = `${folder}/${name}`;
    if (!isDirectory && name.endsWith(".toml")) return [path];
    return !isFile && depth > 0 ? roleFiles(outside, path, depth - 1) : [];
  });
}

function parseRole(text: string): Role & { name?: string } {
  const word = z.optional(z.string());
  const schema = z.object({
    name: word,
    model: word,
    model_reasoning_effort: word,
    model_provider: word,
  });
  const { name, model, model_reasoning_effort, model_provider } = readToml(text, schema);
  return { name: name?.trim(), model, effort: model_reasoning_effort, provider: model_provider };
}

function definitionsIn(layer: Layer, name: string, reader: SettingsReader): Role[] {
  const { folder, config: { agents }, names } = layer;
  const { outside } = reader;
  const declared = agents?.[name]
    ? z.object({ config_file: z.optional(z.string()) }).safeParse(agents[name]).data
    : undefined;
  if (declared) {
    if (!declared.config_file) return [{}];
    const path = resolvePath(folder, declared.config_file, { home: homeDirectory(outside.env) });
    return [reader.read(path, parseRole, "agent") ?? []].flat();
  }
  return (names.includes("agents") ? roleFiles(outside, `${folder}/agents`) : []).flatMap(
    (path) => {
      const isNamedSo = path.endsWith(`/${name}.toml`);
      const parse = (text: string) =>
        isNamedSo || text.includes(name) ? parseRole(text) : undefined;
      const role = reader.read(path, parse, "agent");
      return role && (role.name ? role.name === name : isNamedSo) ? [role] : [];
    },
  );
}

/**
 * Finds a role's definition. Which layer Codex heeds depends on trust that a hook cannot see, so a
 * pin in any of them counts.
 */
export function findRole(
  name: string,
  { layers, reader }: { layers: Layer[]; reader: SettingsReader },
): Role | undefined {
  const roles = layers.flatMap((layer) => definitionsIn(layer, name, reader));
  const pinned = (field: keyof Role) => roles.find((role) => role[field])?.[field];
  if (roles.length === 0) return undefined;
  return { model: pinned("model"), effort: pinned("effort"), provider: pinned("provider") };
}

/** Lists the roles that the settings declare or a file defines. */
export function agentNames(outside: Outside, cwd: string): string[] {
  const reader = new SettingsReader(outside);
  return loadLayers(reader, cwd).flatMap(({ folder, config: { agents = {} } }) => [
    ...Object.entries(agents).flatMap(([name, role]) => typeof role === "object" ? name : []),
    ...roleFiles(outside, `${folder}/agents`).map((path) =>
      reader.read(path, parseRole, "agent")?.name ?? baseName(path).replace(/\.toml$/, "")
    ),
  ]);
}
