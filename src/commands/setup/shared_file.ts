import { isDeepStrictEqual } from "node:util";
import { parse, TomlError } from "smol-toml";
import type { SharedJsonFile, SharedTomlFile, WrittenWindow } from "../../harness/installer.ts";
import { UnusableFile } from "../../system/files.ts";
import type { Edit } from "./edit.ts";
import { installJson, uninstallJson } from "./json_settings.ts";
import { lowerWindow, restoreWindow } from "./window_setting.ts";

const START = "# >>> downshift: `downshift setup --undo` removes this block";
const END = "# <<< downshift";

function check(text: string, path: string): void {
  try {
    parse(text);
  } catch (error) {
    if (!(error instanceof TomlError)) throw error;
    // The rest of the message quotes the file, which may hold keys.
    const cause = error.message.split("\n")[0]!.replace("Invalid TOML document: ", "");
    throw new UnusableFile(path, `is not valid TOML at line ${error.line}: ${cause}`);
  }
}

/**
 * Takes our table out of a TOML settings file, line by line: a harness that saves its settings may
 * drop our markers, or put its own tables between them. A table that the user has changed is theirs.
 */
export function uninstallToml(text: string, { path, table = [] }: SharedTomlFile): Edit {
  const lines = text.split(/(?<=\n)/);
  const bare = lines.map((line) => line.trim());
  const first = bare.indexOf(table[0]!);
  if (first < 0) return { text, changes: [] };
  check(text, path);
  const next = bare.findIndex((line, n) => n > first && line.startsWith("["));
  const own = [...bare.keys()].slice(first, next < 0 ? undefined : next)
    .filter((n) => /^[^#]/.test(bare[n]!));
  if (!isDeepStrictEqual(own.map((n) => bare[n]).sort(), table.toSorted())) {
    return { text, changes: [{ kind: "keep", text: `${table[0]} is edited, so it stays` }] };
  }
  const start = bare.indexOf(START);
  const gone = [...own, start, bare.indexOf(END), bare[start - 1] === "" ? start - 1 : -1];
  return {
    text: lines.filter((_, n) => !gone.includes(n)).join(""),
    changes: table.map((text) => ({ kind: "remove", text })),
  };
}

/** A settings file in which only some entries are ours. */
export type SharedFile = SharedJsonFile | SharedTomlFile;

const BOM = "\uFEFF";
const withoutBom = (text: string) => text.startsWith(BOM) ? text.slice(1) : text;

function keepingBom<Done extends Edit>(text: string, edit: (body: string) => Done): Done {
  const edited = edit(withoutBom(text));
  return text.startsWith(BOM) ? { ...edited, text: BOM + edited.text } : edited;
}

/** Puts our entries into a file's text. `original` is the text from before the first setup. */
export function install(
  text: string,
  file: SharedFile,
  { original = "" } = {},
): Edit & { written?: WrittenWindow } {
  return keepingBom(text, (body) => {
    if (file.kind === "toml") check(body, file.path);
    const entries = file.kind === "json"
      ? installJson(body, file, { original: withoutBom(original) })
      : { text: body, changes: [] };
    const window = lowerWindow(entries.text, file);
    return { ...window, changes: [...entries.changes, ...window.changes] };
  });
}

function strip(text: string, file: SharedFile, original: string): Edit {
  return keepingBom(text, (body) => {
    if (file.kind === "toml" && file.window) check(body, file.path);
    const entries = file.kind === "toml"
      ? uninstallToml(body, file)
      : uninstallJson(body, file, { original: withoutBom(original) });
    const window = restoreWindow(entries.text, file);
    return { ...window, changes: [...entries.changes, ...window.changes] };
  });
}

/** Takes our entries out. Later edits stay; with none, the result is `original` byte for byte. */
export function uninstall(
  text: string,
  file: SharedFile,
  { original }: { original?: string } = {},
): Edit {
  const stripped = strip(text, file, original ?? "");
  if (original === undefined || [text, original].includes(stripped.text)) return stripped;
  if (file.kind === "toml" && file.table) {
    // Our table may have brought the original's last line its line end.
    return stripped.text.replace(/\r?\n$/, "") === original
      ? { ...stripped, text: original }
      : stripped;
  }
  try {
    // An edit cannot bring back all that it replaced, such as the space in `{ }`.
    const window = file.window && { ...file.window, wanted: file.window.written?.tokens };
    const roundTrip = strip(install(original, { ...file, window }).text, file, original);
    if (roundTrip.text !== stripped.text) return stripped;
    return { ...stripped, text: strip(original, file, original).text };
  } catch {
    // A damaged backup only costs the exact bytes.
    return stripped;
  }
}
