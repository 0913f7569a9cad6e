import { isDeepStrictEqual } from "node:util";
import { getNodeValue, type Node } from "jsonc-parser";
import { isSameCall, withEdits, withoutEdits, wraps } from "../../harness/hook_command.ts";
import type { Hook, ListEntry, SharedJsonFile, ValueEntry } from "../../harness/installer.ts";
import { UnusableFile } from "../../system/files.ts";
import type { Change, Edit } from "./edit.ts";
import { append, checkJson, type JsonPath, lineAt, nodeAt, remove, replace } from "./json_text.ts";

const EMPTY = "{}\n";

// The library's objects have no prototype, so they would equal no literal.
const valueOf = (node?: Node): unknown => node && JSON.parse(JSON.stringify(getNodeValue(node)));

const COMMAND_KEYS = ["command", "bash", "powershell"] as const;

function commandOf(hook: unknown): string {
  const { command, bash } = Object(hook);
  return [command, bash].find((value) => typeof value === "string") ?? "";
}

/** One hook of a list, with the matcher that it stands under. */
interface PlacedHook {
  hook: Hook;
  command: string;
  matcher: unknown;
  /** Its index in the list, and then in its group if it has one. */
  place: JsonPath;
}

function hooksOf(item: unknown, index: number): PlacedHook[] {
  const { hooks, matcher } = Object(item);
  const placed = (hook: unknown, place: JsonPath) =>
    ({ hook, command: commandOf(hook), matcher, place }) as PlacedHook;
  if (!Array.isArray(hooks)) return [placed(item, [index])];
  return hooks.map((hook, n) => placed(hook, [index, "hooks", n]));
}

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

  /** Brings a hook's command up to date where it stands. What the user set on the hook stays. */
  update(at: JsonPath, wanted: Hook): void {
    for (const key of COMMAND_KEYS) {
      const [from, ours] = [this.value([...at, key]), wanted[key]];
      if (typeof from !== "string" || ours === undefined) continue;
      const command = withEdits(ours, { from });
      if (command === from.trim()) continue;
      this.note("remove", [...at, key], withoutEdits(from));
      this.note("add", [...at, key], ours);
      this.text = replace(this.text, [...at, key], command);
    }
  }

  /** Removes one hook of ours, and its group if no other hook is in it. */
  removeHook(at: JsonPath): void {
    this.note("remove", at, withoutEdits(commandOf(this.value(at))));
    const isGrouped = at.at(-2) === "hooks" && typeof at.at(-3) === "number";
    const isLast = isGrouped && nodeAt(this.text, at.slice(0, -1))!.children!.length === 1;
    this.text = remove(this.text, isLast ? at.slice(0, -2) : at);
  }

  add(at: string[], value: unknown): void {
    this.note("add", at, value);
    this.create(at, value);
  }

  setValue({ at, value, isOurs }: ValueEntry, original: string): void {
    const current = this.value(at);
    if (current === undefined) return value && this.add(at, value);
    const wasThere = isDeepStrictEqual(current, valueOf(nodeAt(original, at)));
    if (!wasThere && isOurs(commandOf(current))) {
      return value ? this.update(at, value) : this.removeHook(at);
    }
    if (!value || isDeepStrictEqual(current, value)) return;
    this.changes.push({ kind: "keep", text: `${at.join(".")} is yours, so it stays as it is` });
  }

  /** Our hooks keep their positions: Codex ties its trust in a hook to where the hook stands. */
  setItems({ at, items, isOurs }: ListEntry): void {
    if (items.length === 0 && !Array.isArray(this.value(at))) return;
    const present = ((valueOf(this.expect(at, "array")) ?? []) as unknown[]).flatMap(hooksOf);
    const ours = present.filter(({ command }) => isOurs(command));
    const kept = new Map<PlacedHook, Hook>();
    const missing = items.filter((item) => {
      const { hook, command, matcher } = hooksOf(item, 0)[0]!;
      const fits = (other: PlacedHook) => (other.matcher || undefined) === matcher;
      const found = ours.find((other) => fits(other) && isSameCall(other.command, command));
      if (found) kept.set(found, hook);
      // A command of the user's that wraps ours stands in for it.
      return !found && !present.some((other) => fits(other) && wraps(other.command, command));
    });
    for (const placed of ours.toReversed()) {
      const [place, wanted] = [[...at, ...placed.place], kept.get(placed)];
      if (wanted) this.update(place, wanted);
      else this.removeHook(place);
    }
    for (const item of missing) {
      // A hook that stood under another matcher takes the user's additions with it.
      const { hook, command } = hooksOf(item, 0)[0]!;
      const stray = ours.find((other) => isSameCall(other.command, command));
      const moved = stray &&
        { ...stray.hook, command: withEdits(command, { from: stray.command }) };
      const value = "hooks" in item ? { ...item, hooks: [moved ?? hook] } : item;
      this.note("add", [...at, 0], item);
      if (nodeAt(this.text, at)) this.text = append(this.text, at, { values: [value] });
      else this.create(at, [value]);
    }
  }

  /** Applies an entry, then drops the containers that it emptied, unless the original had them. */
  apply(entry: ListEntry | ValueEntry, original: string): void {
    const before = this.text;
    if ("items" in entry) this.setItems(entry);
    else this.setValue(entry, original);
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
    if (!nodeAt(editor.text, [key])) editor.add([key], value);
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
