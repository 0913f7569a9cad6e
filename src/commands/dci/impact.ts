import type { Document } from "../../search/document.ts";
import { findTerms } from "../../search/match.ts";
import { rereadSource } from "../../search/read_source.ts";
import type { Index } from "../../search/refresh.ts";
import { isComment, outline } from "../../search/symbols.ts";
import { termsOf, wordsOf } from "../../search/terms.ts";
import { table } from "../../system/terminal/layout.ts";
import { plainText, print, printJson } from "../../system/terminal/output.ts";
import { currentIndex, type Workspace } from "./switch.ts";

/** One line of code that has a symbol's name. */
export interface Use {
  kind: "definition" | "call" | "reference";
  path: string;
  /** Counted from 1. */
  line: number;
  /** The definition that the line is inside, going by indentation. */
  within?: string;
}

function usesIn(name: string, { path, lines }: { path: string; lines: string[] }): Use[] {
  const whole = `(?<![\\p{L}\\w$])${name.replaceAll("$", "\\$")}(?![\\p{L}\\w$])`;
  const mention = new RegExp(whole, "u");
  const call = new RegExp(`${whole}(?:!|\\?\\.|(?:::)?<[^()]{0,80}>)?\\(`, "u");
  return outline(path, lines).flatMap(({ defines, within }, at) => {
    const text = lines[at]!;
    if (isComment(text) || !mention.test(text)) return [];
    const kind = defines === name ? "definition" : call.test(text) ? "call" : "reference";
    return { kind, path, line: at + 1, within: kind !== "definition" && defines || within };
  });
}

/** Finds where an identifier is defined, called and mentioned in code. It goes by name, not by type. */
export function findUses({ root, documents }: Index, name: string): Use[] {
  const code = documents.filter(({ kind }) => kind !== "text");
  const term = termsOf(wordsOf(name.split("$").findLast(Boolean) ?? "")).at(-1);
  // A one-letter name has no term, so every file is read.
  const candidates = term ? findTerms(code, [term])[0]![0]!.documents.map((at) => code[at]!) : code;
  const sortKey = ({ kind, path }: Document) => `${Number(kind !== "code")}${path}`;
  return candidates.toSorted((a, b) => sortKey(a) < sortKey(b) ? -1 : 1)
    .flatMap(({ path }) => usesIn(name, { path, lines: rereadSource(root, path) ?? [] }));
}

const HEADINGS = { definition: "Definitions", call: "Callers", reference: "Other references" };
const MOST_ROWS = 50;

/** `dci impact`: lists where a symbol is defined, called and mentioned. */
export async function impact(
  workspace: Workspace,
  { symbol, json = false }: { symbol: string; json?: boolean },
): Promise<void> {
  const uses = findUses(await currentIndex(workspace), symbol);
  if (json) return printJson({ symbol, uses });
  if (uses.length === 0) {
    return print(`No indexed code has the name ${symbol}. Letter case counts.`);
  }
  const sections = Object.entries(HEADINGS).map(([kind, heading]) => {
    const rows = uses.filter((use) => use.kind === kind).map(({ path, line, within }) =>
      [`${path}:${line}`, within ? `in ${within}` : ""]
        .map(plainText)
    );
    return [
      `${heading} of ${symbol}: ${rows.length}`,
      table(rows.slice(0, MOST_ROWS), { indent: "  " }),
      rows.length > MOST_ROWS && `  and ${rows.length - MOST_ROWS} more, which --json lists`,
    ].filter(Boolean).join("\n");
  });
  print(sections.join("\n\n"));
}
