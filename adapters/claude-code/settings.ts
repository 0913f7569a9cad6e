import * as z from "zod/mini";
import { once } from "../../src/io/once.ts";
import type { Environment } from "../../src/state/environment.ts";
import { tryParseJson } from "../../src/state/parse_json.ts";
import type { Outside } from "../adapter.ts";
import { configFolder, managedFolder } from "./folders.ts";

/** What Claude Code's settings say about a spawn. */
export interface SpawnSettings {
  /** The deny and ask rules. */
  rules: string[];
  availableModels?: string[];
  /** The model that new sessions start on. */
  model?: string;
  /** A file that seems to bear on the spawn could not be understood. */
  incomplete?: boolean;
}

/** The texts of the settings files, strongest first. */
export interface SettingsTexts {
  managed: string[];
  personal: string[];
}

const TELLING_WORDS = ["Agent(", "Task(", "availableModels"];

/** Reads the settings files of every level. */
export function gatherSettings(outside: Outside, project: string): SettingsTexts {
  const read = (paths: string[]) => paths.flatMap((path) => outside.text(path) ?? []);
  const config = configFolder(outside.env);
  const managed = `${managedFolder(Deno.build.os)}/managed-settings`;
  const dropIns = outside.list(`${managed}.d`)
    .flatMap(({ name }) => name.endsWith(".json") ? `${managed}.d/${name}` : []);
  return {
    managed: read([`${config}/remote-settings.json`, ...dropIns, `${managed}.json`]),
    personal: read([
      `${project}/.claude/settings.local.json`,
      `${project}/.claude/settings.json`,
      `${config}/settings.json`,
    ]),
  };
}

const settingsSchema = once(() => {
  const list = z.optional(z.array(z.string()));
  return z.object({
    model: z.optional(z.string()),
    availableModels: list,
    permissions: z.optional(z.object({ deny: list, ask: list })),
  });
});

/** Reads one level's settings, or all levels as Claude Code has merged them. */
export function spawnSettings(settings: unknown): SpawnSettings {
  const { data } = settingsSchema().safeParse(settings);
  if (!data) return { rules: [], incomplete: true };
  const { permissions: { deny = [], ask = [] } = {}, ...rest } = data;
  return { ...rest, rules: [...deny, ...ask] };
}

const parseSettings = (text: string) => spawnSettings(tryParseJson(text));

function isTelling(text: string): boolean {
  return TELLING_WORDS.some((word) => text.includes(word));
}

function joinedModels(levels: SpawnSettings[]): string[] | undefined {
  const lists = levels.flatMap(({ availableModels }) => availableModels ? [availableModels] : []);
  return lists.length > 0 ? lists.flat() : undefined;
}

/** Merges what the levels say about a spawn. Most files say nothing, and are not parsed. */
export function mergeSettings(texts: SettingsTexts): SpawnSettings {
  const managed = texts.managed.filter(isTelling).map(parseSettings);
  const personal = texts.personal.filter(isTelling).map(parseSettings);
  const levels = [...managed, ...personal];
  return {
    rules: levels.flatMap(({ rules }) => rules),
    availableModels: joinedModels(managed) ?? joinedModels(personal),
    incomplete: levels.some(({ incomplete }) => incomplete),
  };
}

/** Guesses a session's model from the settings, which `--model` or `/model` may have overruled. */
export function configuredModel(
  { managed, personal }: SettingsTexts,
  { env, mode }: { env: Environment; mode?: string },
): string | undefined {
  const model = env("ANTHROPIC_MODEL") ??
    [...managed, ...personal].map((text) => parseSettings(text).model).find(Boolean);
  if (model?.startsWith("opusplan")) return mode === "plan" ? "opus" : "sonnet";
  return model === "default" ? undefined : model;
}
