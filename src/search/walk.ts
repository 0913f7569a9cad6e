import { once } from "../system/memo.ts";
import type { Exclusions } from "./exclusions.ts";
import { isUnreadable } from "./file_kind.ts";
import {
  enterFolder,
  IGNORE_FILE_LIMIT,
  type IgnoreRules,
  isIgnored,
  withIgnoreFile,
} from "./git_excludes.ts";
import { lookAt, type Stamp, stampOf } from "./index_file.ts";
import { readProjectFile } from "./read_source.ts";
import { hashText } from "./terms.ts";

/** The most files that are listed. Those nearest the root come first. */
export const MOST_FILES = 50_000;

/** What one folder held when it was last listed. */
export interface Listing {
  stamp: Stamp;
  /** A hash of every ignore file and read rule that applied. */
  rulesHash: number;
  hasIgnoreFile: boolean;
  /** The names that were kept. A folder's ends in a slash. */
  names: string[];
}

/** The result of {@linkcode walk}. */
export interface Tree {
  files: string[];
  /** By folder: empty for the root, or else ending in a slash. */
  listings: Map<string, Listing>;
}

/** Options for {@linkcode walk}. */
export interface WalkOptions {
  /** The listings of the last walk. */
  earlier: Map<string, Listing>;
  /** Once it is true it must stay so, and the earlier listings stand in for the rest. */
  isLate(): boolean;
  /** A folder to stay out of, by its full path. */
  exclude?: string;
  exclusions?: Exclusions;
}

interface Visit {
  /** From the project's root, and from the repository's. */
  folder: string;
  base: string;
  /** Compiling patterns is slow, and only a changed folder needs them. */
  rules(): IgnoreRules;
  rulesHash: number;
}

const NEVER_ENTERED = /^(?:\.git|\.hg|\.svn|\.jj|\.downshift|node_modules|__pycache__|\.?venv)$/;

function addIgnoreFile(visit: Visit, text: string | undefined): Visit {
  if (!text) return visit;
  return {
    ...visit,
    rules: once(() => withIgnoreFile(visit.rules(), { base: visit.base, text })),
    rulesHash: hashText(`${visit.rulesHash} ${visit.base} ${text}`),
  };
}

function enter({ folder, base, rules, rulesHash }: Visit, name: string): Visit {
  return {
    folder: folder + name,
    base: base + name,
    rules: once(() => enterFolder(rules(), base + name)),
    rulesHash,
  };
}

/** Comes down from the repository's root to the project's. Returns undefined if Git ignores that. */
function firstVisit({ ignores, rules }: Exclusions): Visit | undefined {
  const ignoresCase = ignores?.ignoresCase;
  const rulesHash = hashText(JSON.stringify([!ignores, ignoresCase, rules.map(({ key }) => key)]));
  const none = once(() => withIgnoreFile([], { base: "", text: "", ignoresCase }));
  let visit: Visit = { folder: "", base: "", rules: none, rulesHash };
  for (const text of ignores?.excludes ?? []) visit = addIgnoreFile(visit, text);
  for (const { text, name } of ignores?.steps ?? []) {
    visit = addIgnoreFile(visit, text);
    if (isIgnored(visit.rules(), `${visit.base}${name}/`)) return undefined;
    visit = enter(visit, `${name}/`);
  }
  return { ...visit, folder: "" };
}

function readEntries(path: string): Deno.DirEntry[] {
  try {
    return Array.from(Deno.readDirSync(path));
  } catch {
    return [];
  }
}

function keptNames(entries: Deno.DirEntry[], { base, rules }: Visit): string[] {
  return entries
    .filter(({ name, isFile, isDirectory }) =>
      !NEVER_ENTERED.test(name) &&
      (isDirectory || isFile && !isUnreadable(name))
    )
    .map(({ name, isDirectory }) => isDirectory ? `${name}/` : name)
    .filter((name) => !isIgnored(rules(), base + name))
    .sort();
}

/**
 * Lists the files that Git would, less links, denied files and what a name shows to be binary. A
 * folder is read again only if it, a read rule or an ignore file above it has changed.
 */
export function walk(root: string, options: WalkOptions): Tree {
  const { earlier, isLate, exclude, exclusions = { rules: [] } } = options;
  const now = Date.now();
  const tree: Tree = { files: [], listings: new Map() };

  function list(outer: Visit): [Listing | undefined, Visit] {
    const path = `${root}/${outer.folder}`.slice(0, -1);
    const known = earlier.get(outer.folder);
    const inside = () =>
      addIgnoreFile(outer, readProjectFile(`${path}/.gitignore`, IGNORE_FILE_LIMIT));
    if (isLate()) {
      // However late it is, a listing that was made under other rules must not be used.
      const visit = known ? inside() : outer;
      return [known?.rulesHash === visit.rulesHash ? known : undefined, visit];
    }
    const info = lookAt(path);
    if (!info?.isDirectory || path === exclude) return [undefined, outer];

    const stamp = stampOf(info, now);
    const entries = once(() => readEntries(path));
    const holds = (wanted: string) => entries().some(({ name }) => name === wanted);
    const hasIgnoreFile = known?.stamp === stamp ? known.hasIgnoreFile : holds(".gitignore");
    const visit = hasIgnoreFile ? inside() : outer;
    if (known?.stamp === stamp && known.rulesHash === visit.rulesHash) return [known, visit];

    const isOtherRepository = exclusions.ignores && visit.folder && holds(".git");
    const names = isOtherRepository ? [] : keptNames(entries(), visit)
      .filter((name) => !exclusions.rules.some(({ denies }) => denies(`${path}/${name}`)));
    return [{ stamp, rulesHash: visit.rulesHash, hasIgnoreFile, names }, visit];
  }

  const first = firstVisit(exclusions);
  const queue = first ? [first] : [];
  for (const outer of queue) {
    const [listing, visit] = list(outer);
    if (!listing) continue;
    tree.listings.set(visit.folder, listing);
    for (const name of listing.names) {
      if (name.endsWith("/")) queue.push(enter(visit, name));
      else if (tree.files.push(visit.folder + name) === MOST_FILES) return tree;
    }
  }
  return tree;
}
