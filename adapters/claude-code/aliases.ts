import { parseModelId } from "../../src/core/catalog/model_id.ts";
import type { Tier } from "../../src/core/catalog/tier.ts";
import type { OfferedModel } from "../../src/core/route/spawn.ts";
import type { Environment } from "../../src/system/environment.ts";
import { PROVIDER_VARIABLES } from "./capabilities.ts";
import { isOn } from "./settings.ts";

/** The only models that the Agent tool takes. Any other value blocks the spawn. */
export const ALIASES = ["haiku", "sonnet", "opus", "fable"];

/** The versions that Claude Code tries for an alias, in order, until the settings allow one. */
const VERSIONS: Record<string, string[]> = {
  haiku: ["5-5", "4-5"],
  sonnet: ["5-6", "5-5", "5", "4-6", "4-5"],
  opus: ["5-6", "5-5", "5", "4-8", "4-7", "4-6", "4-5"],
  fable: ["5-2", "5-1", "5"],
};

/** What an alias's model is still taken for when it is deployed under a name that tells nothing. */
const TIERS: Record<string, Tier> = { haiku: "small", sonnet: "mid" };

/** The settings that limit which models may run. A child that is given another gets its parent's. */
export interface ModelLimits {
  available?: string[];
  denied?: string[];
  /** An entry of `available` allows no later minor version. */
  isExact?: boolean;
  /** `modelOverrides`: the id that is sent in place of each of Anthropic's. */
  overrides?: Record<string, string>;
}

/** Finds the alias of a model's family, such as `opus` for `claude-opus-5-6[1m]`. */
export function aliasOf(model: string): string | undefined {
  return ALIASES.find((alias) => model.toLowerCase().includes(alias));
}

/** Gives the model that the user has put behind an alias, if any. */
function remapOf(alias: string, env: Environment): string | undefined {
  return ALIASES.includes(alias)
    ? env(`ANTHROPIC_DEFAULT_${alias.toUpperCase()}_MODEL`)
    : undefined;
}

/** Tells whether a list's entry, such as `opus`, `opus-5` or a full id, covers a model. */
function covers(entry: string, model: string, { isExact }: ModelLimits): boolean {
  const nameOf = (id: string) => parseModelId(id).name.replace(/^claude-/, "");
  const [listed, name] = [nameOf(entry), nameOf(model)];
  return listed === name || listed === aliasOf(name) || (!isExact && name.startsWith(`${listed}-`));
}

function isAllowed(model: string, limits: ModelLimits): boolean {
  const { available, denied = [] } = limits;
  if (denied.some((entry) => covers(entry, model, {}))) return false;
  if (!available) return true;
  const isBare = (entry: string) => ALIASES.includes(parseModelId(entry).name);
  // Once the list names a version of a family, the family's bare name allows no other.
  const isNarrowed = available.some((entry) => !isBare(entry) && aliasOf(entry) === aliasOf(model));
  return available.some((entry) =>
    ["", parseModelId(model).provider].includes(parseModelId(entry).provider) &&
    !(isNarrowed && isBare(entry)) && covers(entry, model, limits)
  );
}

/** Gives the id under which a model is requested. */
export function deployedName(model: string, { overrides = {} }: ModelLimits): string {
  const isIt = (id: string) => parseModelId(id).name === parseModelId(model).name;
  return Object.entries(overrides).find(([id]) => isIt(id))?.[1] ?? model;
}

/** Gives the model that a deployment stands for, if its own name does not tell. */
export function modelBehind(name: string, { overrides = {} }: ModelLimits): string {
  if (aliasOf(name)) return name;
  return Object.keys(overrides).find((id) => overrides[id] === name.replace("[1m]", "")) ?? name;
}

/** Works out what runs when a child is given a model. Gives undefined if the settings replace it. */
export function resolveModel(
  id: string,
  { env, limits }: { env: Environment; limits: ModelLimits },
): OfferedModel | undefined {
  const remap = remapOf(id, env);
  if (!limits.available && !limits.denied && !limits.overrides) return { id, runs: remap };
  if (remap && limits.denied?.some((entry) => covers(entry, id, {}))) return undefined;
  const alias = parseModelId(id).name;
  const choices = remap || !ALIASES.includes(alias)
    ? [remap ?? id]
    : VERSIONS[alias]!.map((version) => `claude-${alias}-${version}`);
  const allowed = choices.find((model) => isAllowed(model, limits));
  if (!allowed) return undefined;
  const runs = deployedName(allowed, limits);
  if (runs === allowed) return { id, runs: runs === choices[0] ? remap : runs };
  return aliasOf(runs) ? { id, runs } : { id, runs, tier: TIERS[aliasOf(allowed) ?? ""] };
}

/** Tells whether requests go to a cloud provider rather than to Anthropic's API. */
function usesCloudProvider(env: Environment): boolean {
  return PROVIDER_VARIABLES.some((name) => isOn(env, name));
}

/** Lists the aliases that are safe to write. At a cloud provider, those that the user has mapped. */
export function offeredAliases(env: Environment, limits: ModelLimits = {}): OfferedModel[] {
  const needsRemap = usesCloudProvider(env);
  return ALIASES
    .filter((id) => !needsRemap || remapOf(id, env))
    .flatMap((id) => resolveModel(id, { env, limits }) ?? []);
}
