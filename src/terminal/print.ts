import { writeAll } from "../state/write_file.ts";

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
