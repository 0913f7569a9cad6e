import { wordClassifier } from "./common_words.ts";
import type { FileKind } from "./file_kind.ts";
import { WEIGHTS } from "./rank.ts";
import { IDENTIFIER, joinedTerm, stem, wordsOf } from "./terms.ts";

/** One thing to look for. */
export interface QueryTerm {
  term: string;
  weight: number;
  /** `name` is written as code, `topic` is a word that could name a subject, and the rest is `other`. */
  role: "name" | "topic" | "other";
}

/** What a prompt asks about. */
export interface Query {
  terms: QueryTerm[];
  /** What look like paths or file names, in lower case. */
  paths: string[];
  /** The kinds of file, besides production code, that its first line mentions. */
  kinds: FileKind[];
}

// What is asked about a long paste comes before it or after it.
const KEPT_AT_EACH_END = 6000;
const MOST_PATHS = 50;
const ROLES = ["other", "topic", "name"];
// What a harness submits by itself, and what it runs by itself.
const NOT_A_REQUEST = /^\s*(?:<(?:task-notification|local-command-|bash-|system-reminder)|!(?!\[))/;
const NOISE = /^\s*\/[\w:-]+(?!\S)|https?:\/\/\S+|^[\w-]+-by: .*/gim;
const KIND_WORDS: [FileKind, RegExp][] = [
  ["test", /\btest/i],
  ["aside", /\b(?:example|bench)/i],
  ["text", /\b(?:docs|documentation|readme|changelog|guide|workflow|ya?ml|dockerfile|makefile)\b/i],
];

function findPaths(text: string): string[] {
  const tokens = text.toLowerCase().replaceAll("\\", "/").match(/[\p{L}\p{N}_./-]+/gu) ?? [];
  const paths = tokens.filter((token) => token.length < 300)
    .map((token) => token.replace(/^(?:\.*\/)+|\.+$/g, ""))
    .filter((token) => /[^/]{2}\.[a-z]\w*$|\/\w+\.[a-z]\w*$/.test(token));
  return [...new Set(paths)].slice(0, MOST_PATHS);
}

/** Reads a prompt's terms. The first line counts most. */
export function parseQuery(prompt: string): Query {
  if (NOT_A_REQUEST.test(prompt)) return { terms: [], paths: [], kinds: [] };
  const ends = prompt.length > 2 * KEPT_AT_EACH_END
    ? `${prompt.slice(0, KEPT_AT_EACH_END)}\n${prompt.slice(-KEPT_AT_EACH_END)}`
    : prompt;
  const text = ends.replace(NOISE, " ").trim();
  const classOf = wordClassifier();
  const terms = new Map<string, QueryTerm>();
  const add = (term: string, weight: number, role: QueryTerm["role"] = "other") => {
    const known = terms.get(term) ?? { term, weight: 0, role };
    const repeated = Math.max(known.weight, weight) +
      WEIGHTS.repeat * Math.min(known.weight, weight);
    known.weight = Math.min(repeated, WEIGHTS.mostRepeated);
    if (ROLES.indexOf(role) > ROLES.indexOf(known.role)) known.role = role;
    terms.set(term, known);
  };

  const firstLineEnd = `${text}\n`.indexOf("\n");
  let previous: string | undefined;
  for (const { 0: identifier, index } of text.matchAll(IDENTIFIER)) {
    const weight = index < firstLineEnd ? 1 : WEIGHTS.laterLine;
    const words = wordsOf(identifier);
    const after = text.slice(index + identifier.length, index + identifier.length + 2);
    const isName = words.length > 1 || after.startsWith("`") || after === "()";
    if (isName) add(joinedTerm(words), weight, "name");
    for (const word of words) {
      const wordClass = classOf(word);
      if (wordClass === "topic" && word.length > 1) add(stem(word), weight, "topic");
      if (wordClass === "common") add(stem(word), weight * WEIGHTS.commonWord);
      if (previous) add(joinedTerm([previous, word]), weight * WEIGHTS.pair);
      previous = wordClass === "grammar" && !isName ? undefined : word;
    }
  }
  const firstLine = text.slice(0, firstLineEnd);
  const kinds = KIND_WORDS.filter(([, words]) => words.test(firstLine)).map(([kind]) => kind);
  return { terms: [...terms.values()], paths: findPaths(text), kinds };
}
