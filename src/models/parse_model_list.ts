import { stripVTControlCharacters } from "node:util";
import * as z from "zod/mini";
import { parseLiveModels } from "../../adapters/codex/live_models.ts";
import { UnusableFile } from "../state/open_file.ts";
import { parseJson } from "../state/parse_json.ts";

const MOST_MODELS = 5000;
const ID = String.raw`[\w~][\w./:@~[\]-]{0,199}`;
const IS_ID = new RegExp(`^${ID}$`);
/** Words that ask the harness to choose, and name no model. */
const SELECTORS = ["auto", "default", "inherit"];

const TEXT_ROWS = [
  // cursor-agent: `composer-2.5 - Composer 2.5 (current)`
  new RegExp(String.raw`^(${ID}) - \S`),
  // grok: `* grok-4.7 (default)`
  new RegExp(String.raw`^[*-] (${ID})(?: \(.*\))?$`),
  // opencode, or a list by hand: the id alone. A capitalised word is a heading or an error.
  new RegExp(String.raw`^(?![A-Z][a-z]*$)(${ID})(?<![.:])(?:\t.*| {2}.*)?$`),
];

function jsonIds(text: string, path: string): string[] {
  if (/"slug"\s*:/.test(text)) {
    return parseLiveModels(text, path).filter(({ listed }) => listed).map(({ id }) => id);
  }
  const entries = z.array(z.union([
    z.string(),
    // Kiro
    z.object({ model_id: z.string() }),
    // The providers' own APIs
    z.object({ id: z.string() }),
  ]));
  const schema = z.union([
    entries,
    z.object({ models: z.optional(entries), data: z.optional(entries) }),
  ]);
  const list = parseJson(text, { path, schema });
  return (Array.isArray(list) ? list : list.models ?? list.data ?? []).map((entry) => {
    if (typeof entry === "string") return entry;
    return "model_id" in entry ? entry.model_id : entry.id;
  });
}

function textIds(text: string): string[] {
  return stripVTControlCharacters(text).split(/[\r\n]+/).flatMap((line) =>
    TEXT_ROWS.map((row) => row.exec(line.trim())?.[1]).find(Boolean) ?? []
  );
}

/**
 * Reads the model ids from what a harness or a provider's API prints. Throws an
 * {@linkcode UnusableFile} if there are none, as when the harness printed an error instead.
 */
export function parseModelList(text: string, { path }: { path: string }): string[] {
  const found = /^\s*[[{]/.test(text) ? jsonIds(text, path) : textIds(text);
  const ids = [...new Set(found)].filter((id) => IS_ID.test(id) && !SELECTORS.includes(id));
  if (ids.length === 0) throw new UnusableFile(path, "lists no models");
  if (ids.length > MOST_MODELS) throw new UnusableFile(path, `lists over ${MOST_MODELS} models`);
  return ids;
}
