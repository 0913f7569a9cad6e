import { once } from "../../io/once.ts";
import { isUnreadable } from "./file_kind.ts";
import { hashText } from "./hash.ts";
import { enterFolder, type IgnoreRules, isIgnored, withIgnoreFile } from "./ignore_rules.ts";
import { readProjectFile } from "./read_source.ts";
import { isSecretPath } from "./secrets.ts";
import { lookAt, type Stamp, stampOf } from "./stamp.ts";

/** The most files that are listed. Those nearest the root come first. */
export const MOST_FILES = 50_000;

/** What one folder held when it was last listed. */
export interface Listing {
  stamp: Stamp;
  /** A hash of every ignore file that applied. */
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
}

interface Visit {
  folder: string;
  /** Compiling patterns is slow, and only a changed folder needs them. */
  rules(): IgnoreRules;
  rulesHash: number;
}

const NEVER_ENTERED = /^(?:\.git|\.hg|\.svn|\.jj|\.downshift|node_modules|__pycache__|\.?venv)$/;

function addIgnoreFile(visit: Visit, text: string | undefined): Visit {
  if (!text) return visit;
  return {
    folder: visit.folder,
    rules: once(() => withIgnoreFile(visit.rules(), { base: visit.folder, text })),
    rulesHash: hashText(`${visit.rulesHash} ${visit.folder} ${text}`),
  };
}

function readEntries(path: string): Deno.DirEntry[] {
  try {
    return Array.from(Deno.readDirSync(path));
  } catch {
    return [];
  }
}

function keptNames(entries: Deno.DirEntry[], { folder, rules }: Visit): string[] {
  return entries
    .filter(({ name, isFile, isDirectory }) =>
      !NEVER_ENTERED.test(name) &&
      (isDirectory || isFile && !isUnreadable(name) && !isSecretPath(folder + name))
    )
    .map(({ name, isDirectory }) => isDirectory ? `${name}/` : name)
    .filter((name) => !isIgnored(rules(), folder + name))
    .sort();
}

/**
 * Lists the files that Git would, less links, secrets and what a name shows to be binary. A folder
 * is read again only if it, or an ignore file above it, has changed.
 */
export function walk(root: string, { earlier, isLate, exclude }: WalkOptions): Tree {
  const now = Date.now();
  const git = lookAt(`${root}/.git`);
  const tree: Tree = { files: [], listings: new Map() };

  function list(outer: Visit): [Listing | undefined, Visit] {
    const path = `${root}/${outer.folder}`.slice(0, -1);
    const known = earlier.get(outer.folder);
    if (isLate()) return [known, outer];
    const info = lookAt(path);
    if (!info?.isDirectory || path === exclude) return [undefined, outer];

    const stamp = stampOf(info, now);
    const entries = once(() => readEntries(path));
    const holds = (wanted: string) => entries().some(({ name }) => name === wanted);
    const hasIgnoreFile = known?.stamp === stamp ? known.hasIgnoreFile : holds(".gitignore");
    const visit = hasIgnoreFile
      ? addIgnoreFile(outer, readProjectFile(`${path}/.gitignore`))
      : outer;
    if (known?.stamp === stamp && known.rulesHash === visit.rulesHash) return [known, visit];

    const isOtherRepository = git && visit.folder && holds(".git");
    const names = isOtherRepository ? [] : keptNames(entries(), visit);
    return [{ stamp, rulesHash: visit.rulesHash, hasIgnoreFile, names }, visit];
  }

  const hasInfo = git?.isDirectory && lookAt(`${root}/.git/info`)?.isDirectory;
  const excludes = hasInfo ? readProjectFile(`${root}/.git/info/exclude`) : undefined;
  const queue = [addIgnoreFile({ folder: "", rules: () => [], rulesHash: git ? 1 : 0 }, excludes)];
  for (const outer of queue) {
    const [listing, { folder, rules, rulesHash }] = list(outer);
    if (!listing) continue;
    tree.listings.set(folder, listing);
    for (const name of listing.names) {
      const path = folder + name;
      if (name.endsWith("/")) {
        queue.push({ folder: path, rules: once(() => enterFolder(rules(), path)), rulesHash });
      } else if (tree.files.push(path) === MOST_FILES) return tree;
    }
  }
  return tree;
}
