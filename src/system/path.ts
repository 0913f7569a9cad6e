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

/**
 * Resolves a path against a folder, with forward slashes and no needless parts. With `home`, a
 * leading `~` stands for that.
 */
export function resolvePath(
  folder: string,
  path: string,
  { home }: { home?: string } = {},
): string {
  const expanded = home ? path.replace(/^~(?=[\\/]|$)/, () => home) : path;
  const whole = /^([\\/]|[a-z]:)/i.test(expanded)
    ? expanded
    : `${folder.replace(/[\\/]$/, "")}/${expanded}`;
  const [root] = /^(?:[a-z]:)?[\\/]{0,2}/i.exec(whole)!;
  const parts: string[] = [];
  for (const part of whole.slice(root.length).split(/[\\/]/)) {
    if (part === ".." && (root || (parts.at(-1) ?? "..") !== "..")) parts.pop();
    else if (part !== "." && part !== "") parts.push(part);
  }
  return root.replaceAll("\\", "/") + parts.join("/") || ".";
}

/** Tells whether a path starts with a drive or a network share, as Windows spells them. */
export function isWindowsPath(path: string): boolean {
  return /^(?:[a-z]:|\\\\)/i.test(path);
}

/**
 * Spells a folder that an editor reports as this system does: it may be a `file:` URL or, as
 * `/c:/work`, the path of one. Gives undefined for a folder of another system, such as WSL's.
 */
export function localPath(folder: string, os: string = Deno.build.os): string | undefined {
  let path = folder;
  if (/^(?:file:\/\/\/|\/[a-z]%3a)/i.test(path)) {
    try {
      path = decodeURIComponent(path.replace(/^file:\/\//i, ""));
    } catch {
      return undefined;
    }
  }
  path = path.replace(/^\/(?=[a-z]:)/i, "");
  if (os !== "windows") return isWindowsPath(path) || /^[\w+-]+:\//.test(path) ? undefined : path;
  path = path.replace(/^\\\\\?\\(?=[a-z]:)/i, "").replace(/^\/mnt\/([a-z])(?:\/|$)/, "$1:/");
  // The sandbox grants drives, and can name no network share.
  return /^[a-z]:/i.test(path) ? path : undefined;
}
