import { type ParseOptions, printParseErrorCode, visit } from "jsonc-parser";
import type { SharedJsonFile } from "../../adapters/installer.ts";
import { UnusableFile } from "../state/open_file.ts";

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
