import {
  createScanner,
  type Node,
  type ParseOptions,
  parseTree,
  printParseErrorCode,
  visit,
} from "jsonc-parser";
import type { SharedJsonFile } from "../../harness/installer.ts";
import { UnusableFile } from "../../system/files.ts";

// The library's own `modify` reformats neighbouring lines and drops comments beside a removed item,
// so these edits use its syntax tree and touch no byte but their own.

/** The keys and indexes that lead to a value. */
export type JsonPath = (string | number)[];

const endOf = (node: Node) => node.offset + node.length;
const isOneLine = (text: string, node: Node) =>
  !text.slice(node.offset, endOf(node)).includes("\n");
const splice = (text: string, [start, end]: [number, number], inserted = "") =>
  text.slice(0, start) + inserted + text.slice(end);

/** Gives the line ending that a text uses. */
export function lineEnding(text: string): string {
  return text.includes("\r\n") ? "\r\n" : "\n";
}

/** An edit looks several things up in one text, which may be large. */
let lastParsed: { text: string; tree?: Node } | undefined;

function treeOf(text: string): Node | undefined {
  if (lastParsed?.text !== text) {
    lastParsed = { text, tree: parseTree(text, [], { allowTrailingComma: true }) };
  }
  return lastParsed.tree;
}

/** Finds the node at a path. Of two equal keys the last counts, as it does for the harness. */
export function nodeAt(text: string, path: JsonPath): Node | undefined {
  return path.reduce<Node | undefined>((node, step) => {
    if (typeof step === "number") return node?.children?.[step];
    if (node?.type !== "object") return undefined;
    return node.children?.findLast(({ children }) => children?.[0]?.value === step)?.children?.[1];
  }, treeOf(text));
}

function indentAt(text: string, offset: number): string {
  return /^[ \t]*/.exec(text.slice(text.lastIndexOf("\n", offset) + 1, offset))![0];
}

function indentUnit(text: string): string {
  return /^([ \t]+)"/m.exec(text)?.[1] ?? "  ";
}

/** Makes a function that writes a value in a text's own style, at some depth. */
function writer(text: string, indent: string): (value: unknown) => string {
  const [unit, newLine] = [indentUnit(text), lineEnding(text) + indent];
  return (value) => JSON.stringify(value, null, unit).replaceAll("\n", newLine);
}

function commaAfter(text: string, node: Node): number | undefined {
  const scanner = createScanner(text, true);
  scanner.setPosition(endOf(node));
  scanner.scan();
  return text[scanner.getTokenOffset()] === "," ? scanner.getTokenOffset() : undefined;
}

/** Adds items at the end of the list at a path or, given a key, a property to the object there. */
export function append(
  text: string,
  path: JsonPath,
  { key, values }: { key?: string; values: unknown[] },
): string {
  const container = nodeAt(text, path)!;
  const label = key === undefined ? "" : `${JSON.stringify(key)}: `;
  const last = container.children?.at(-1);
  const close = endOf(container) - 1;
  const layout = last ? container : container.parent?.parent ?? container.parent;
  if (layout && isOneLine(text, layout)) {
    const at = last ? endOf(last) : close;
    const members = values.map((value) => label + JSON.stringify(value)).join(", ");
    return splice(text, [at, at], last ? `, ${members}` : members);
  }
  const outer = indentAt(text, container.offset);
  const indent = last ? indentAt(text, last.offset) : outer + indentUnit(text);
  const [lead, write] = [lineEnding(text) + indent + label, writer(text, indent)];
  const members = values.map((value) => lead + write(value)).join(",");
  const at = text.slice(0, close).trimEnd().length;
  if (!last) {
    const closing = isOneLine(text, container) ? lineEnding(text) + outer : text.slice(at, close);
    return splice(text, [at, close], members + closing);
  }
  if (commaAfter(text, last) !== undefined) return splice(text, [at, at], `${members},`);
  return splice(splice(text, [at, at], members), [endOf(last), endOf(last)], ",");
}

/** Replaces the value at a path, where it stands. */
export function replace(text: string, path: JsonPath, value: unknown): string {
  const node = nodeAt(text, path)!;
  const written = isOneLine(text, node)
    ? JSON.stringify(value)
    : writer(text, indentAt(text, node.offset))(value);
  return splice(text, [node.offset, endOf(node)], written);
}

/** Removes the item or property at a path, with its comma. Comments around it stay. */
export function remove(text: string, path: JsonPath): string {
  const node = nodeAt(text, path)!;
  const member = node.parent!.type === "property" ? node.parent! : node;
  const siblings = member.parent!.children!;
  const previous = siblings[siblings.indexOf(member) - 1];
  const comma = commaAfter(text, member);
  const before = text.slice(0, member.offset);
  const after = (comma === undefined ? text : splice(text, [comma, comma + 1]))
    .slice(endOf(member));
  const isEmptied = before.trimEnd().length === member.parent!.offset + 1 &&
    /^\s*[\]}]/.test(after);
  if (isEmptied) return before.trimEnd() + after.trimStart();
  // Joining the rest of this line to the one above could put it inside a comment.
  const sharesItsLine = /\n[ \t]*$/.test(before) && !/^[ \t]*\r?\n/.test(after);
  const rest = sharesItsLine ? before + after : before.trimEnd() + after;
  const spare = comma === undefined && previous ? commaAfter(text, previous) : undefined;
  return spare === undefined ? rest : splice(rest, [spare, spare + 1]);
}

const DEEPEST = 100;
const STRICT = { disallowComments: true };
const LENIENT = { allowTrailingComma: true };

/** Gives the number of the line that holds an offset. */
export function lineAt(text: string, offset: number): number {
  return text.slice(0, offset).split("\n").length;
}

function firstError(text: string, options: ParseOptions) {
  let depth = 0;
  let first: { line: number; cause: string } | undefined;
  const note = (cause: string, offset: number) => first ??= { line: lineAt(text, offset), cause };
  const enter = (offset: number) => {
    if (depth === 0 && text[offset] !== "{") note("it must hold an object", offset);
    if (++depth > DEEPEST) throw note(`it is nested over ${DEEPEST} deep`, offset);
  };
  try {
    visit(text, {
      onObjectBegin: enter,
      onArrayBegin: enter,
      onObjectEnd: () => depth--,
      onArrayEnd: () => depth--,
      onLiteralValue: (_value, offset) => depth === 0 && note("it must hold an object", offset),
      onError: (code, offset) =>
        note(printParseErrorCode(code).replace(/\B(?=[A-Z])/g, " ").toLowerCase(), offset),
    }, options);
  } catch (error) {
    // Throwing is the only way to stop the parser.
    if (error !== first) throw error;
  }
  return first;
}

/** Throws an {@linkcode UnusableFile} that names the line, unless the harness could read the text. */
export function checkJson(text: string, { path, allowsComments }: SharedJsonFile): void {
  const error = text.trim() !== "" && firstError(text, allowsComments ? LENIENT : STRICT);
  if (!error) return;
  const cause = firstError(text, LENIENT)
    ? error.cause
    : "the harness accepts no comments or trailing commas";
  throw new UnusableFile(path, `is not valid JSON at line ${error.line}: ${cause}`);
}
