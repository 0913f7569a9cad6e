import { writeAll } from "../files.ts";

/** Makes outside text safe to print: control and direction characters are shown, not obeyed. */
export function plainText(text: string): string {
  return text.replace(
    // \p{Cc} and \p{Bidi_Control} would take each hook a millisecond to compile.
    // deno-lint-ignore no-control-regex
    /[\0-\x1f\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069]/g,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
}

/** Like {@linkcode plainText}, but keeps line breaks and tabs. */
export function plainLines(text: string): string {
  return text.replace(/[^\n\t]+/g, plainText);
}

/** Prints lines to standard output. Pass outside text through `plainText` first. */
export function print(...lines: string[]): void {
  writeAll(Deno.stdout, `${lines.join("\n")}\n`);
}

/** Prints a value as indented JSON. */
export function printJson(value: unknown): void {
  // JSON leaves these control characters bare, and some terminals obey them.
  const escape = (character: string) => `\\u00${character.charCodeAt(0).toString(16)}`;
  print(JSON.stringify(value, null, 2).replace(/[\x7f-\x9f]/g, escape));
}

/** Prints a line to standard error. */
export function warn(line: string): void {
  writeAll(Deno.stderr, `${line}\n`);
}

/** Tells whether output may be coloured: only on a terminal, and not under `NO_COLOR`. */
function usesColour(): boolean {
  return Deno.stdout.isTerminal() && !Deno.noColor && Deno.env.get("TERM") !== "dumb";
}

function paint(open: number, close: number): (text: string) => string {
  return (text) => usesColour() ? `\x1b[${open}m${text}\x1b[${close}m` : text;
}

/** Text styles. Each leaves the text alone when output is not a terminal. */
export const style = {
  bold: paint(1, 22),
  dim: paint(2, 22),
  red: paint(31, 39),
  green: paint(32, 39),
  yellow: paint(33, 39),
  cyan: paint(36, 39),
};
