import { type Document, toDocument } from "./document.ts";
import type { Exclusions } from "./exclusions.ts";
import { lookAt, stampOf } from "./index_file.ts";
import { readSource } from "./read_source.ts";
import type { Store } from "./store.ts";
import { hashText } from "./terms.ts";
import { MOST_FILES, walk } from "./walk.ts";

/** An edit rewrites one shard, and so this fraction of the index. */
const SHARDS = 32;
/** Every query reads every posting, so their number is bounded: 128 MiB in all. */
const MOST_POSTINGS_IN_SHARD = 2 ** 20;

/** A project's index, as fresh as time allowed. */
export interface Index {
  root: string;
  documents: Document[];
  /** Files that were read just now. */
  reread: number;
  /** Files that were left out for their size or content. */
  skipped: number;
  /** Files that there has not yet been time to read. */
  pending: number;
  /** Whether a limit on the size of the index left files out. */
  isFull: boolean;
}

/** Options for {@linkcode refresh}. */
export interface RefreshOptions {
  store?: Store;
  exclusions?: Exclusions;
  isLate?: () => boolean;
}

function isSameMap<Value>(a: Map<string, Value>, b: Map<string, Value>): boolean {
  return a.size === b.size && [...a].every(([key, value]) => b.get(key) === value);
}

/**
 * Brings the stored index up to date with the files. Once it is late, it stops looking and keeps what
 * it has done, so that the next call goes on from there. Without a store, it keeps nothing.
 */
export function refresh(
  root: string,
  { store, exclusions, isLate = () => false }: RefreshOptions = {},
): Index {
  store?.claim();
  const earlier = store?.readListings() ?? new Map();
  const { files, listings } = walk(root, {
    earlier,
    isLate,
    exclusions,
    exclude: store?.state.locations.directory,
  });
  if (store && !isSameMap(listings, earlier)) {
    store.writeListings(listings);
    store.sweep();
  }

  const now = Date.now();
  const isFull = files.length === MOST_FILES;
  const index: Index = { root, documents: [], reread: 0, skipped: 0, pending: 0, isFull };

  function update(path: string, known: Document | undefined): Document | undefined {
    if (isLate()) {
      if (!known) index.pending++;
      return known;
    }
    const info = lookAt(`${root}/${path}`);
    if (!info?.isFile) return undefined;
    const stamp = stampOf(info, now);
    if (stamp === known?.stamp) return known;
    index.reread++;
    return toDocument({ path, stamp }, readSource(`${root}/${path}`));
  }

  function updateShard(shard: number, paths: string[]): Document[] {
    const stored = new Map(store?.readShard(shard).map((document) => [document.path, document]));
    const rereadBefore = index.reread;
    const documents = [];
    let postings = 0;
    for (const path of paths) {
      if (postings > MOST_POSTINGS_IN_SHARD) {
        index.isFull = true;
        break;
      }
      const document = update(path, stored.get(path));
      if (document) documents.push(document);
      postings += document?.postings.length ?? 0;
    }
    if (index.reread > rereadBefore || documents.length !== stored.size) {
      store?.writeShard(shard, documents);
    }
    return documents;
  }

  const shards = Array.from({ length: SHARDS }, (): string[] => []);
  for (const path of files) shards[hashText(path) % SHARDS]!.push(path);
  for (let turn = 0; turn < SHARDS; turn++) {
    // The first shard varies, so that on a slow disk the same ones are not always left unchecked.
    const shard = (now + turn) % SHARDS;
    for (const document of updateShard(shard, shards[shard]!)) {
      if (document.postings.length > 0) index.documents.push(document);
      else index.skipped++;
    }
  }
  return index;
}
