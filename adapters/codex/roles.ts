import * as z from "zod/mini";
import { homeDirectory } from "../../src/state/environment.ts";
import type { Outside } from "../adapter.ts";
import { type Layer, readToml, resolvePath } from "./config.ts";

const FOLDER_DEPTH = 5;

/** What a role fixes for its children, whatever the call says. */
export interface Role {
  model?: string;
  effort?: string;
  provider?: string;
}

function roleFiles(outside: Outside, folder: string, depth = FOLDER_DEPTH): string[] {
  return outside.list(folder).flatMap(({ name, isDirectory }) => {
    const path = `${folder}/${name}`;
    if (isDirectory) return depth > 0 ? roleFiles(outside, path, depth - 1) : [];
    return name.endsWith(".toml") ? [path] : [];
  });
}

function parseRole(text: string): (Role & { name?: string }) | undefined {
  const word = z.optional(z.string());
  const schema = z.object({
    name: word,
    model: word,
    model_reasoning_effort: word,
    model_provider: word,
  });
  try {
    const { name, model, model_reasoning_effort, model_provider } = readToml(text, schema);
    return { name: name?.trim(), model, effort: model_reasoning_effort, provider: model_provider };
  } catch {
    // Codex skips a malformed role too.
    return undefined;
  }
}

function definitionsIn(layer: Layer, name: string, outside: Outside): Role[] {
  const { folder, config: { agents }, hasRoleFiles } = layer;
  const declared = agents?.[name]
    ? z.object({ config_file: z.optional(z.string()) }).safeParse(agents[name]).data
    : undefined;
  if (declared) {
    const home = homeDirectory(outside.env);
    const path = declared.config_file && resolvePath(declared.config_file, { folder, home });
    const text = path ? outside.text(path) : "";
    return text === undefined ? [] : [parseRole(text) ?? []].flat();
  }
  return (hasRoleFiles ? roleFiles(outside, `${folder}/agents`) : []).flatMap((path) => {
    const text = outside.text(path);
    if (!text || !(text.includes(name) || path.endsWith(`/${name}.toml`))) return [];
    const role = parseRole(text);
    return role && (role.name ? role.name === name : path.endsWith(`/${name}.toml`)) ? [role] : [];
  });
}

/**
 * Finds a role's definition. Which layer Codex heeds depends on trust that a hook cannot see, so a
 * pin in any of them counts.
 */
export function findRole(
  name: string,
  { layers, outside }: { layers: Layer[]; outside: Outside },
): Role | undefined {
  const roles = layers.flatMap((layer) => definitionsIn(layer, name, outside));
  const pinned = (field: keyof Role) => roles.find((role) => role[field])?.[field];
  if (roles.length === 0) return undefined;
  return { model: pinned("model"), effort: pinned("effort"), provider: pinned("provider") };
}
