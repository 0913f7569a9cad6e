import type { Outside } from "../adapter.ts";

/** One entry of a folder. A link is neither a file nor a folder. */
export type FolderEntry = Pick<Deno.DirEntry, "name" | "isFile" | "isDirectory">;

/** What a search asks of its driver. A missing file is undefined, and a missing folder empty. */
export type FileRequest = { read: string } | { list: string } | { isFile: string };

/**
 * A search that yields for each read, since a command hook must read synchronously and a plugin
 * module cannot.
 */
export type Search<Result> = Generator<FileRequest, Result, unknown>;

/** Reads a file within a search. */
export function* read(path: string): Search<string | undefined> {
  return (yield { read: path }) as string | undefined;
}

/** Lists a folder within a search. */
export function* list(path: string): Search<FolderEntry[]> {
  return (yield { list: path }) as FolderEntry[];
}

/** Runs a search in a command hook. */
export function runSearch<Result>(search: Search<Result>, outside: Outside): Result {
  let step = search.next();
  while (!step.done) {
    const request = step.value;
    if ("read" in request) step = search.next(outside.text(request.read));
    else if ("list" in request) step = search.next(outside.list(request.list));
    else step = search.next(outside.isFile(request.isFile));
  }
  return step.value;
}
