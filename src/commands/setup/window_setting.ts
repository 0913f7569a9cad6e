import { getNodeValue } from "jsonc-parser";
import { parse } from "smol-toml";
import type { WindowSetting, WrittenWindow } from "../../harness/installer.ts";
import type { Change, Edit } from "./edit.ts";
import { append, lineEnding, nodeAt, remove } from "./json_text.ts";

/** Reads and edits one top-level key of a settings file. */
interface Syntax {
  get(text: string, key: string): unknown;
  /** Finds where the key's value is written. */
  locate(text: string, key: string): { offset: number; length: number } | undefined;
  add(text: string, entry: { key: string; tokens: number }): string;
  remove(text: string, key: string): string;
}

const JSON_SYNTAX: Syntax = {
  get(text, key) {
    const node = nodeAt(text, [key]);
    return node && getNodeValue(node);
  },
  locate: (text, key) => nodeAt(text, [key]),
  add: (text, { key, tokens }) =>
    append(text.trim() ? text : "{}\n", [], { key, values: [tokens] }),
  remove: (text, key) => remove(text, [key]),
};

const TOML_SYNTAX: Syntax = {
  get: (text, key) => parse(text)[key],
  locate(text, key) {
    const pattern = new RegExp(`(?<=^[ \\t]*["']?${key}["']?[ \\t]*=[ \\t]*)[\\w+.-]+`, "gm");
    // The same words may stand in a table or a long string, so the parser judges each match.
    return [...text.matchAll(pattern)]
      .map(({ index, 0: value }) => ({ offset: index, length: value.length }))
      .find(({ offset, length }) =>
        parse(`${text.slice(0, offset)}true${text.slice(offset + length)}`)[key] === true
      );
  },
  add(text, { key, tokens }) {
    // A top-level key must come before any table, and a schema directive before all else.
    const at = /^#:schema.*\r?\n/.exec(text)?.[0].length ?? 0;
    return `${text.slice(0, at)}${key} = ${tokens}${lineEnding(text)}${text.slice(at)}`;
  },
  remove(text, key) {
    const { offset } = this.locate(text, key)!;
    const end = text.indexOf("\n", offset) + 1 || text.length;
    return text.slice(0, text.lastIndexOf("\n", offset) + 1) + text.slice(end);
  },
};

const SYNTAX = { json: JSON_SYNTAX, toml: TOML_SYNTAX };

/** A settings file, which may hold the size at which its harness compacts. */
interface WindowFile {
  kind: keyof typeof SYNTAX;
  window?: WindowSetting;
}

/** Sets the key to a value as it is spelled, or removes it. Also gives the spelling that it had. */
function change(
  text: string,
  { kind, window }: WindowFile,
  value: string | undefined,
): Edit & { old?: string } {
  const [syntax, { key }] = [SYNTAX[kind], window!];
  const span = syntax.locate(text, key);
  const old = span && text.slice(span.offset, span.offset + span.length);
  const changes: Change[] = [];
  if (old) changes.push({ kind: "remove", text: `${key}: ${old}` });
  if (value) changes.push({ kind: "add", text: `${key}: ${value}` });
  if (!value) return { text: syntax.remove(text, key), changes, old };
  if (!span) return { text: syntax.add(text, { key, tokens: Number(value) }), changes };
  const edited = text.slice(0, span.offset) + value + text.slice(span.offset + span.length);
  return { text: edited, changes, old };
}

/** Puts back what the file held before our window. A value that the user has since set stays. */
export function restoreWindow(text: string, file: WindowFile): Edit {
  const { key = "", written } = file.window ?? {};
  const isOurs = written && SYNTAX[file.kind].get(text, key) === written.tokens;
  return isOurs ? change(text, file, written.replaced) : { text, changes: [] };
}

/** Writes the wanted window if that lowers it. `written` is what the receipt must then record. */
export function lowerWindow(text: string, file: WindowFile): Edit & { written?: WrittenWindow } {
  if (!file.window) return { text, changes: [] };
  const { key, wanted, usual, least = 0 } = file.window;
  if (wanted === false) return restoreWindow(text, file);
  const current = SYNTAX[file.kind].get(text, key);
  const written = current === file.window.written?.tokens ? file.window.written : undefined;
  if (wanted === undefined || wanted === current) return { text, changes: [], written };

  const isHeeded = typeof current === "number" && current >= least;
  const isForeign = file.kind === "toml" && current !== undefined && !isHeeded;
  if (isForeign || wanted >= (isHeeded ? current : usual)) {
    const why = current !== undefined && (isHeeded || isForeign)
      ? `${key} stays at ${JSON.stringify(current)}`
      : `${key} stays unset, at ${usual} or less`;
    const changes: Change[] = [{ kind: "keep", text: `${why}: setup never raises a window` }];
    return { text, changes, written };
  }
  const { old, ...edit } = change(text, file, String(wanted));
  return { ...edit, written: { tokens: wanted, replaced: written ? written.replaced : old } };
}
