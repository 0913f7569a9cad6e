import { parseModelId } from "../../src/catalog/model_id.ts";
import type { OfferedModel } from "../../src/route/spawn.ts";
import type { Environment } from "../../src/state/environment.ts";
import { PROVIDER_VARIABLES } from "./capabilities.ts";
import { isOn } from "./variables.ts";

/** The only models that the Agent tool takes. Any other value blocks the spawn. */
export const ALIASES = ["haiku", "sonnet", "opus", "fable"];

/** Finds the alias of a model's family, such as `opus` for `claude-opus-5-6[1m]`. */
export function aliasOf(model: string): string | undefined {
  return ALIASES.find((alias) => model.toLowerCase().includes(alias));
}

/** Gives the model that the user has put behind an alias, if any. */
export function remapOf(alias: string, env: Environment): string | undefined {
  return ALIASES.includes(alias)
    ? env(`ANTHROPIC_DEFAULT_${alias.toUpperCase()}_MODEL`)
    : undefined;
}

/** Tells whether `availableModels` lets a child have a model. If not, it gets its parent's. */
export function isAvailable(model: string, available: string[] | undefined): boolean {
  if (!available) return true;
  const { name } = parseModelId(model);
  return available.map((entry) => parseModelId(entry).name).some((entry) =>
    entry === name || entry === aliasOf(name) || aliasOf(entry) === name ||
    `${name}-`.includes(`${entry}-`)
  );
}

/** Tells whether requests go to a cloud provider rather than to Anthropic's API. */
function usesCloudProvider(env: Environment): boolean {
  return PROVIDER_VARIABLES.some((name) => isOn(env, name));
}

/** Lists the aliases that are safe to write. At a cloud provider, those that the user has mapped. */
export function offeredAliases(env: Environment, available?: string[]): OfferedModel[] {
  const needsRemap = usesCloudProvider(env);
  return ALIASES
    .map((id) => ({ id, runs: remapOf(id, env) }))
    .filter(({ id, runs }) => (runs || !needsRemap) && isAvailable(runs ?? id, available));
}
