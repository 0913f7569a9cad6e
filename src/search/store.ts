import { hashId } from "../store/hash_id.ts";
import { DCI_CONFIG } from "../store/settings/search_config_paths.ts";
import type { State } from "../store/state.ts";
import { OpenFile, readFileText, UnusableFile } from "../system/files.ts";
import type { Document } from "./document.ts";
import type { FileKind } from "./file_kind.ts";
import {
  decodeIndexFile,
  encodeIndexFile,
  type IndexFile,
  lookAt,
  type Stamp,
} from "./index_file.ts";
import type { Listing } from "./walk.ts";

/** The folder of the state directory that holds one folder for each indexed project. */
export const INDEX_FOLDER = "dci";

/** Tells whether any project has code search on, going by the indexes that are kept. */
export function isSearchEnabledAnywhere(state: State): boolean {
  if (!state.mayHave(INDEX_FOLDER)) return false;
  return Array.from(Deno.readDirSync(state.path(INDEX_FOLDER))).some((entry) => entry.isDirectory);
}

type Row = [path: string, stamp: Stamp, kind: FileKind, length: number, postings: number];

const LISTINGS = "folders";
const ROOT = "root";
const ABANDONED_MS = 60_000;

function readRoot(folder: string): string | undefined {
  return readFileText(`${folder}/${ROOT}`, { limit: 64 * 1024 });
}

/**
 * Lists the indexes of projects that are gone, or have lost their config. With `outdated`, it adds
 * those of 0.1.0, which do not say whose they are. Call it before the seal.
 */
export function findOrphans(state: State, { outdated = false } = {}): string[] {
  if (!state.mayHave(INDEX_FOLDER)) return [];
  return Array.from(Deno.readDirSync(state.path(INDEX_FOLDER)))
    .filter(({ name, isDirectory }) => isDirectory && /^[\da-f]{16}$/.test(name))
    .map(({ name }) => `${INDEX_FOLDER}/${name}`)
    .filter((folder) => {
      const root = readRoot(state.path(folder));
      return root === undefined
        ? outdated && lookAt(state.path(`${folder}/${LISTINGS}`))
        : !lookAt(`${root}/${DCI_CONFIG}`);
    });
}

/**
 * One project's index on disk. Each file is a cache that is whole in itself and replaced atomically,
 * so there is no lock: one that is lost, damaged or overwritten by another process is made again.
 */
export class Store {
  /** How many files were found damaged, or written by another version. */
  damaged = 0;

  private constructor(readonly state: State, readonly folder: string, readonly root: string) {}

  /** Gives the store of the project at a root. Nothing is made until it is written to. */
  static async open(state: State, root: string): Promise<Store> {
    return new Store(state, `${INDEX_FOLDER}/${(await hashId(root)).slice(0, 16)}`, root);
  }

  /** The full path of its folder. */
  get path(): string {
    return this.state.path(this.folder);
  }

  #exists(): boolean {
    const info = this.state.mayHave(this.folder) ? lookAt(this.path) : undefined;
    if (info && !info.isDirectory) throw new UnusableFile(this.path, "is not a folder");
    return info !== undefined;
  }

  #read<Header>(name: string): IndexFile<Header> | undefined {
    const file = this.#exists() ? OpenFile.open(`${this.path}/${name}`) : undefined;
    if (!file) return undefined;
    try {
      const content = decodeIndexFile<Header>(file.bytes(0, file.size));
      if (content) return content;
    } finally {
      file.close();
    }
    this.damaged++;
    // Nothing may be written in its place, and it may name a file that is now denied.
    this.state.remove(`${this.folder}/${name}`);
  }

  #files(): [string, Deno.FileInfo | undefined][] {
    if (!this.#exists()) return [];
    return Array.from(
      Deno.readDirSync(this.path),
      ({ name }) => [name, lookAt(`${this.path}/${name}`)],
    );
  }

  /** Records whose index this is, so that it can be deleted once the project has been. */
  claim(): void {
    const isClaimed = this.#exists() && readRoot(this.path) === this.root;
    if (!isClaimed) this.state.write(`${this.folder}/${ROOT}`, this.root);
  }

  /** Reads the listings of the last walk. */
  readListings(): Map<string, Listing> {
    return new Map(this.#read<[string, Listing][]>(LISTINGS)?.header);
  }

  /** Replaces the listings. */
  writeListings(listings: Map<string, Listing>): void {
    this.state.write(`${this.folder}/${LISTINGS}`, encodeIndexFile([...listings]));
  }

  /** Reads the documents of one shard. */
  readShard(shard: number): Document[] {
    const file = this.#read<Row[]>(`shard-${shard}`);
    let end = 0;
    return file?.header.map(([path, stamp, kind, length, count]) => (
      { path, stamp, kind, length, postings: file.body.subarray(end, end += count) }
    )) ?? [];
  }

  /** Replaces one shard. */
  writeShard(shard: number, documents: Document[]): void {
    const rows = documents.map((
      { path, stamp, kind, length, postings },
    ): Row => [path, stamp, kind, length, postings.length]);
    const bytes = encodeIndexFile(rows, documents.map(({ postings }) => postings));
    this.state.write(`${this.folder}/shard-${shard}`, bytes);
  }

  /** Deletes the drafts that killed processes left behind. */
  sweep(): void {
    for (const [name, info] of this.#files()) {
      const age = Date.now() - (info?.mtime?.getTime() ?? 0);
      if (name.endsWith(".tmp") && age > ABANDONED_MS) this.state.remove(`${this.folder}/${name}`);
    }
  }

  /** Adds up the size of its files. */
  bytes(): number {
    return this.#files().reduce((sum, [, info]) => sum + (info?.size ?? 0), 0);
  }

  /** Deletes the whole index. */
  remove(): void {
    this.state.remove(this.folder);
  }
}
