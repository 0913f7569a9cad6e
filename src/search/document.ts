import { type FileKind, isSourceOrProse, kindOf } from "./file_kind.ts";
import { type Field, packPosting, postingKey, type Stamp } from "./index_file.ts";
import { findDefinitions } from "./symbols.ts";
import { hashText, IDENTIFIER, joinedTerm, termsOf, wordsOf } from "./terms.ts";

/** One file as the index holds it. */
export interface Document {
  /** From the project's root, with forward slashes. */
  path: string;
  stamp: Stamp;
  kind: FileKind;
  /** How many identifiers it has. */
  length: number;
  /** None for a file that was looked at and left out. */
  postings: Uint32Array;
}

const CACHE_LIMIT = 200_000;
// These files stand for their folder.
const FOLDER_FILE = /^(?:index|mod|lib|main|__init__)$/;
// What stands before the `:` or `=` of a setting.
const KEY = /^[\s"'-]*(?:export |ENV |ARG )?([\w.-]{1,80})["']?\s*(?::(?:\s|$)|=\s*[^\s=])/;

// Splitting and stemming take most of the time, and a project repeats its identifiers.
const cachedHashes = new Map<string, number[]>();

function termHashes(identifier: string): number[] {
  let hashes = cachedHashes.get(identifier);
  if (!hashes) {
    if (cachedHashes.size >= CACHE_LIMIT) cachedHashes.clear();
    cachedHashes.set(identifier, hashes = termsOf(wordsOf(identifier)).map(hashText));
  }
  return hashes;
}

function tally<Item>(counts: Map<Item, number>, item: Item, count = 1): void {
  counts.set(item, (counts.get(item) ?? 0) + count);
}

/** Turns a file's lines into postings. Without lines, it records that the file was left out. */
export function toDocument(
  { path, stamp }: Pick<Document, "path" | "stamp">,
  lines: string[] | undefined,
): Document {
  const kind = kindOf(path);
  if (!lines) return { path, stamp, kind, length: 0, postings: new Uint32Array() };

  const counts = new Map<number, number>();
  const addParts = (field: Field, identifier: string, count = 1) => {
    for (const hash of termHashes(identifier)) tally(counts, postingKey(hash, field), count);
  };
  const addWhole = (field: Field, name: string) =>
    tally(counts, postingKey(hashText(joinedTerm(wordsOf(name))), field));

  // No value of a configuration or data file is indexed, even as a hash.
  const searchable = isSourceOrProse(path) ? lines : lines.map((line) => KEY.exec(line)?.[1]);
  const identifiers = searchable.join("\n").match(IDENTIFIER) ?? [];
  const distinct = new Map<string, number>();
  for (const identifier of identifiers) tally(distinct, identifier);
  for (const [identifier, count] of distinct) addParts("text", identifier, count);

  for (const { name } of findDefinitions(path, lines)) {
    addParts("symbolWord", name);
    addWhole("symbol", name);
  }

  const folders = path.split("/");
  const base = folders.pop()!.replace(/(?<=.)\..*/s, "");
  for (const name of FOLDER_FILE.test(base) ? [base, ...folders.slice(-1)] : [base]) {
    addParts("nameWord", name);
    addWhole("name", name);
  }
  for (const folder of folders) addParts("folder", folder);

  const postings = new Uint32Array(counts.size);
  let at = 0;
  for (const [key, count] of counts) postings[at++] = packPosting(key, count);
  return { path, stamp, kind, length: identifiers.length, postings };
}
