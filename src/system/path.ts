// `node:path` would add a quarter to a hook's start-up time, and hooks need only these.

/** Returns the folder that holds a path, or undefined for a root or a bare name. */
export function parentPath(path: string): string | undefined {
  const end = Math.max(
    path.lastIndexOf("/", path.length - 2),
    path.lastIndexOf("\\", path.length - 2),
  );
  if (end < 0 || path.length < 2) return undefined;
  return path.slice(0, Math.max(end, 1));
}

/** Returns the last part of a path. */
export function baseName(path: string): string {
  return path.slice(Math.max(path.lastIndexOf("/"), path.lastIndexOf("\\")) + 1);
}

/** Lists a folder and up to `limit` of the folders above it, nearest first. */
export function withAncestors(directory: string, limit: number): string[] {
  const parent = limit > 0 ? parentPath(directory) : undefined;
  return [directory, ...(parent ? withAncestors(parent, limit - 1) : [])];
}
