import type { Unreadable } from "../../src/core/route/spawn.ts";
import type { Environment } from "../../src/system/environment.ts";
import { list, type Search } from "../shared/agent_files.ts";
import { ALIASES, aliasOf, type ModelLimits } from "./aliases.ts";
import { configFolder, managedFolder, type Project } from "./folders.ts";
import { listOf, readTable, type Table } from "./plugins.ts";

/** What Claude Code's settings say about a spawn. */
export interface SpawnSettings extends ModelLimits {
  /** The deny and ask rules. */
  rules: string[];
  unreadable: Unreadable[];
}

/** One level of the settings. */
export interface Level {
  /** Names the level in a message. */
  path: string;
  /** The organisation's levels, from its server or its files, beat the personal ones. */
  source: "remote" | "managed" | "personal";
  values: Table;
}

/** Reads the settings files of every level, strongest first. */
export function* readSettings(
  project: Project,
  { env, unreadable }: { env: Environment; unreadable: Unreadable[] },
): Search<Level[]> {
  const config = configFolder(env);
  const managed = `${managedFolder(Deno.build.os)}/managed-settings`;
  const dropIns = (yield* list(`${managed}.d`)).map(({ name }) => name)
    .filter((name) => name.endsWith(".json") && !name.startsWith(".")).sort().reverse();
  const paths = {
    remote: [`${config}/remote-settings.json`],
    managed: [...dropIns.map((name) => `${managed}.d/${name}`), `${managed}.json`],
    personal: [
      ...[project.folder, ...project.checkouts].map((at) => `${at}/.claude/settings.local.json`),
      `${project.folder}/.claude/settings.json`,
      `${config}/settings.json`,
    ],
  };
  const levels: Level[] = [];
  for (const source of ["remote", "managed", "personal"] as const) {
    for (const path of new Set(paths[source])) {
      const values = yield* readTable(path, unreadable);
      if (values) levels.push({ path, source, values });
    }
  }
  return levels;
}

/** Merges what the levels say about a spawn. */
export function mergeSettings(levels: Level[]): SpawnSettings {
  const unreadable: Unreadable[] = [];

  /** Adds up the lists that some levels have under a key, if any has one. */
  function joined(from: Level[], key: string, inside?: string): string[] | undefined {
    const lists = from.flatMap(({ path, values }) => {
      const value = (inside ? Object(values[inside]) : values)[key];
      if (value === undefined || value === null) return [];
      if (Array.isArray(value) && value.every((item) => typeof item === "string")) return [value];
      unreadable.push({ kind: "settings", message: `${path}: "${key}" is not a list of strings` });
      return [];
    });
    return lists.length > 0 ? lists.flat() : undefined;
  }

  const of = (source: Level["source"]) => levels.filter((level) => level.source === source);
  const enforced = [...of("remote"), ...of("managed")];
  const match = enforced.flatMap(({ values }) => listOf(values.availableModelsMatch))[0];
  const overrides = levels.toReversed()
    .flatMap(({ values }) => Object.entries(Object(values.modelOverrides)))
    .filter((entry): entry is [string, string] => typeof entry[1] === "string");
  return {
    overrides: overrides.length > 0 ? Object.fromEntries(overrides) : undefined,
    rules: ["deny", "ask"].flatMap((key) => joined(levels, key, "permissions") ?? []),
    available: joined(of("remote"), "availableModels") ??
      joined(of("managed"), "availableModels") ?? joined(of("personal"), "availableModels"),
    denied: joined(enforced, "deniedModels"),
    isExact: match !== undefined && match !== "prefix",
    unreadable,
  };
}

/** Guesses a session's model from the settings, which `--model` or `/model` may have overruled. */
export function configuredModel(
  levels: Level[],
  { env, mode }: { env: Environment; mode?: string },
): string | undefined {
  const model = env("ANTHROPIC_MODEL") ??
    levels.map(({ values }) => values.model).find((value) => typeof value === "string");
  if (model?.startsWith("opusplan")) return mode === "plan" ? "opus" : "sonnet";
  return model === "default" ? undefined : model;
}

const PARAMETER_RULE = /^\s*(?:Agent|Task)\(\s*(model|effort)\s*:(.*)\)\s*$/;

/**
 * Lists the models that deny or ask rules such as `Agent(model:haiku)` name. A rule on the effort,
 * or one that names no family, could match any rewrite, so it names them all.
 */
export function ruledModels(rules: string[]): string[] {
  return rules.flatMap((rule) => {
    const [, parameter, pattern = ""] = (rule.includes(":") && PARAMETER_RULE.exec(rule)) || [];
    if (!parameter) return [];
    return (parameter === "model" && aliasOf(pattern)) || ALIASES;
  });
}

/** Reads a switch as Claude Code does. */
export function isOn(env: Environment, name: string): boolean {
  return ["1", "true", "yes", "on"].includes(env(name)?.trim().toLowerCase() ?? "");
}

/** Tells whether the plugin module handles a session, so that the command hooks must not. */
export function isModuleSession(env: Environment, sessionId: unknown): boolean {
  return sessionId !== undefined && env("DOWNSHIFT_MODULE_SESSION") === sessionId;
}
