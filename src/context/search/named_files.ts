import type { Document } from "./document.ts";

// A name that more files share than this, such as `index.ts`, points at none of them.
const MOST_NAMESAKES = 3;

const nameOf = (path: string) => path.slice(path.lastIndexOf("/") + 1).toLowerCase();

/** Finds the documents that lower-case paths point at, be they whole, partial or absolute. Returns positions. */
export function namedFiles(documents: Document[], paths: string[]): Set<number> {
  if (paths.length === 0) return new Set();
  const byName = new Map(paths.map((path) => [nameOf(path), [] as number[]]));
  documents.forEach(({ path }, position) => byName.get(nameOf(path))?.push(position));
  const pathAt = (position: number) => `/${documents[position]!.path.toLowerCase()}`;
  return new Set(paths.flatMap((path) => {
    const namesakes = byName.get(nameOf(path))!;
    const partial = namesakes.filter((position) => pathAt(position).endsWith(`/${path}`));
    if (partial.length > 0 && partial.length <= MOST_NAMESAKES) return partial;
    return namesakes.filter((position) => `/${path}`.endsWith(pathAt(position)))
      .sort((a, b) => pathAt(b).length - pathAt(a).length).slice(0, 1);
  }));
}
