import { eastAsianWidth } from "get-east-asian-width";
import { plainText, style } from "./output.ts";

const widthOf = (character: string) => eastAsianWidth(character.codePointAt(0)!);

/** Counts the columns that a text takes, ignoring colour codes. */
export function visibleWidth(text: string): number {
  // deno-lint-ignore no-control-regex
  return [...text.replace(/\x1b\[\d+m/g, "")].reduce((sum, one) => sum + widthOf(one), 0);
}

/** Lays rows out in columns. `right` lists the columns to align to the right, such as numbers. */
export function table(
  rows: string[][],
  { right = [], indent = "" }: { right?: number[]; indent?: string } = {},
): string {
  const widths: number[] = [];
  for (const row of rows) {
    row.forEach((cell, column) =>
      widths[column] = Math.max(widths[column] ?? 0, visibleWidth(cell))
    );
  }
  const pad = (cell: string, column: number) => {
    const gap = " ".repeat((widths[column] ?? 0) - visibleWidth(cell));
    return right.includes(column) ? gap + cell : cell + gap;
  };
  return rows.map((row) => (indent + row.map(pad).join("  ")).trimEnd()).join("\n");
}

const USUAL_WIDTH = 100;
const PROSE_WIDTH = 88;
const NAME_WIDTH = 40;
// deno-lint-ignore no-control-regex
const CODES_AND_CHARACTERS = /\x1b\[\d+m|./gu;

/** The room that a view has. */
export interface Screen {
  columns: number;
  rows: number;
}

/** Measures the terminal. Output to a pipe has no limit on its rows or columns. */
export function measureScreen(): Screen {
  if (!Deno.stdout.isTerminal()) return { columns: Infinity, rows: Infinity };
  const { columns, rows } = Deno.consoleSize();
  return { columns: columns || USUAL_WIDTH, rows: rows || Infinity };
}

/** Cuts a line to a width, keeping its colours. */
export function fit(line: string, width: number): string {
  if (visibleWidth(line) <= width) return line;
  let shown = 0;
  return line.replace(CODES_AND_CHARACTERS, (piece) => {
    if (piece.startsWith("\x1b")) return piece;
    const before = shown;
    shown += widthOf(piece);
    return shown < width ? piece : before < width ? "…" : "";
  });
}

/** Makes a name from the log safe to print, and short enough for a table. */
export function name(text: string): string {
  return fit(plainText(text), NAME_WIDTH);
}

/** Breaks plain text into lines at its spaces. */
export function wrap(text: string, width: number): string[] {
  const lines: string[] = [];
  for (const word of plainText(text).split(" ")) {
    const last = lines.at(-1);
    if (last !== undefined && last.length + word.length < Math.min(width, PROSE_WIDTH)) {
      lines[lines.length - 1] += ` ${word}`;
    } else lines.push(word);
  }
  return lines;
}

/** Draws a share as a bar. Any share above nothing shows. */
export function bar(share: number, { width = 20, paint = style.cyan } = {}): string {
  const filled = share > 0 ? Math.max(1, Math.round(share * width)) : 0;
  return paint("█".repeat(filled)) + style.dim("░".repeat(Math.max(0, width - filled)));
}

/** Lays rows out as indented columns. Those in `right` are aligned to the right. */
export function columns(rows: string[][], right: number[] = []): string[] {
  return rows.length > 0 ? table(rows, { right, indent: "  " }).split("\n") : [];
}

/** Makes the row that names a table's columns. */
export function header(...titles: string[]): string[] {
  return titles.map((title) => title && style.dim(title));
}

/** Puts a heading above some lines. With no lines there is no section. */
export function section(title: string, lines: string[]): string[] {
  return lines.length > 0 ? ["", style.bold(title), ...lines] : [];
}

/** Makes a view's first line. */
export function title(command: string, ...details: string[]): string {
  return [style.bold(`Downshift ${command}`), ...details].join(style.dim(" · "));
}

/** Sets paragraphs below a view, in a colour. */
export function notes(paragraphs: string[], { width = Infinity, paint = style.dim }): string[] {
  return paragraphs.flatMap((text) => ["", ...wrap(text, width).map((line) => paint(line))]);
}
