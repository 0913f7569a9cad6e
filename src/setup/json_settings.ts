import { isDeepStrictEqual } from "node:util";
import { getNodeValue, type Node } from "jsonc-parser";
import type { ListEntry, SharedJsonFile, ValueEntry } from "../../adapters/installer.ts";
import { UnusableFile } from "../state/open_file.ts";
import { checkJson, lineAt } from "./check_json.ts";
import type { Change, Edit } from "./edit.ts";
import { append, type JsonPath, nodeAt, remove, replace } from "./json_text.ts";

const EMPTY = "{}\n";

// The library's objects have no prototype, so they would equal no literal.
const valueOf = (node?: Node): unknown => node && JSON.parse(JSON.stringify(getNodeValue(node)));

class Editor implements Edit {
  changes: Change[] = [];

  constructor(public text: string, readonly path: string) {}

  value(at: JsonPath): unknown {
    return valueOf(nodeAt(this.text, at));
  }

  /** Gives the node at a path if there is one, and refuses one of another type. */
  expect(at: JsonPath, type: "array" | "object"): Node | undefined {
    const node = nodeAt(this.text, at);
    if (!node || node.type === type) return node;
    const place = `"${at.join(".")}" at line ${lineAt(this.text, node.offset)}`;
    throw new UnusableFile(this.path, `has ${place}, which must be an ${type}`);
  }

  note(kind: Change["kind"], at: JsonPath, value: unknown): void {
    const name = at.map((step) => typeof step === "number" ? "[]" : `.${step}`).join("").slice(1);
    this.changes.push({ kind, text: `${name}: ${JSON.stringify(value)}` });
  }

  create(at: string[], value: unknown): void {
    const [parent, key] = [at.slice(0, -1), at.at(-1)!];
    if (!this.expect(parent, "object")) return this.create(parent, { [key]: value });
    this.text = append(this.text, parent, { key, values: [value] });
  }

  /** Replaces a value of ours where it stands or, with undefined, removes it. */
  change(at: JsonPath, value: unknown): void {
    this.note("remove", at, this.value(at));
    if (value !== undefined) this.note("add", at, value);
    this.text = value === undefined ? remove(this.text, at) : replace(this.text, at, value);
  }

  setValue({ at, value, isOurs }: ValueEntry): void {
    const current = this.value(at);
    if (isDeepStrictEqual(current, value)) return;
    if (current === undefined) {
      this.note("add", at, value);
      this.create(at, value);
    } else if (isOurs(current)) {
      this.change(at, value);
    } else if (value !== undefined) {
      this.changes.push({ kind: "keep", text: `${at.join(".")} is yours, so it stays as it is` });
    }
  }

  /** Our items keep their positions: Codex ties its trust in a hook to where the hook stands. */
  setItems({ at, items, isOurs }: ListEntry): void {
    if (items.length === 0 && !Array.isArray(this.value(at))) return;
    const missing = [...items];
    const outdated: number[] = [];
    ((valueOf(this.expect(at, "array")) ?? []) as unknown[]).forEach((item, index) => {
      const wanted = missing.findIndex((other) => isDeepStrictEqual(other, item));
      if (wanted >= 0) missing.splice(wanted, 1);
      else if (isOurs(item)) outdated.push(index);
    });
    const replacements = missing.splice(0, outdated.length);
    for (const [n, index] of [...outdated.entries()].reverse()) {
      this.change([...at, index], replacements[n]);
    }
    for (const value of missing) {
      this.note("add", [...at, 0], value);
      if (nodeAt(this.text, at)) this.text = append(this.text, at, { values: [value] });
      else this.create(at, [value]);
    }
  }

  /** Applies an entry, then drops the containers that it emptied, unless the original had them. */
  apply(entry: ListEntry | ValueEntry, original: string): void {
    const before = this.text;
    if ("items" in entry) this.setItems(entry);
    else this.setValue(entry);
    if (this.text === before) return;
    for (let at = entry.at; at.length > 0; at = at.slice(0, -1)) {
      const node = nodeAt(this.text, at);
      const isEmpty = node?.length === 2 && node.children !== undefined;
      if (isEmpty && !nodeAt(original, at)) this.text = remove(this.text, at);
    }
  }
}

/** Makes our entries in a JSON settings file what they should be. */
export function installJson(text: string, file: SharedJsonFile, { original = "" } = {}): Edit {
  checkJson(text, file);
  const editor = new Editor(text.trim() === "" ? EMPTY : text, file.path);
  for (const [key, value] of Object.entries(file.required ?? {})) {
    if (!nodeAt(editor.text, [key])) editor.setValue({ at: [key], value, isOurs: () => false });
  }
  for (const entry of file.entries) editor.apply(entry, original);
  const isChanged = editor.changes.some(({ kind }) => kind !== "keep");
  return { text: isChanged ? editor.text : text, changes: editor.changes };
}

/** Takes our entries out of a JSON settings file. `original` is its text before they went in. */
export function uninstallJson(text: string, file: SharedJsonFile, { original = "" } = {}): Edit {
  checkJson(text, file);
  const editor = new Editor(text, file.path);
  for (const entry of file.entries) {
    editor.apply(
      "items" in entry ? { ...entry, items: [] } : { ...entry, value: undefined },
      original,
    );
  }
  const { text: edited, changes } = editor;
  const added = Object.keys(file.required ?? {})
    .filter((key) => nodeAt(edited, [key]) && !nodeAt(original, [key]));
  if (added.length === 0 || changes.length === 0) return { text: edited, changes };
  // Hooks that the user has added since need the required keys too.
  const bare = added.reduce((rest, key) => remove(rest, [key]), edited);
  const [now, before = {}] = [bare, original].map((text) => valueOf(nodeAt(text, [])));
  return { text: isDeepStrictEqual(now, before) ? bare : edited, changes };
}
