import type * as z from "zod/mini";
import { readFileText, statRegularFile, UnusableFile, writeAtomically } from "../system/files.ts";
import { parseJson } from "../system/json.ts";
import { parentPath } from "../system/path.ts";
import { type Locations, statePath } from "./locations.ts";

const FILE_LIMIT = 2 * 1024 * 1024;

/** The resident rereads each file for every spawn, and validates it again only if it has changed. */
const parsed = new Map<string, { text: string; parse: unknown; value: unknown }>();

/** One file of the state directory. This one declaration serves the hooks, the commands and `doctor`. */
export interface StateFile<Value = unknown> {
  name: string;
  /** Throws an {@linkcode UnusableFile} that names the cause. */
  parse(text: string, path: string): Value;
  limit?: number;
  /** What hooks fall back on while it is broken. Without this, they leave every spawn unchanged. */
  fallback?: string;
  /** How to mend a broken one, if there is a better way than by hand. */
  fix?: string;
}

/** Declares a JSON file. Its schema is built only if the file is there. */
export function stateFile<Value>(
  { schema, ...file }: Omit<StateFile, "parse"> & { schema(): z.ZodMiniType<Value> },
): StateFile<Value> {
  return { ...file, parse: (text, path) => parseJson(text, { path, schema: schema() }) };
}

function listDirectory(directory: string): Map<string, Deno.DirEntry> {
  try {
    return new Map(Array.from(Deno.readDirSync(directory), (entry) => [entry.name, entry]));
  } catch (error) {
    if (error instanceof Deno.errors.NotFound) return new Map();
    throw new UnusableFile(directory, `cannot be listed: ${(error as Error).message}`);
  }
}

/**
 * The state directory's files, by names such as `config.json` or `paused/<hash>`. The directory is
 * listed once, since most of the files are usually absent; make a new `State` to see new ones.
 * Links are refused, because the runtime would follow them out of the sandbox.
 */
export class State {
  #entries?: Map<string, Deno.DirEntry>;

  constructor(readonly locations: Locations) {}

  /** Gives the path of a file. */
  path(name: string): string {
    return statePath(this.locations, name);
  }

  /** Tells whether the directory has an entry of some name, of whatever kind. */
  lists(name: string): boolean {
    return (this.#entries ??= listDirectory(this.locations.directory)).has(name);
  }

  /** Tells whether a file, or the folder that would hold it, is there. */
  mayHave(name: string): boolean {
    if (this.locations.moved[name]) return true;
    this.#entries ??= listDirectory(this.locations.directory);
    const [top = ""] = name.split("/");
    const entry = this.#entries.get(top);
    if (entry?.isSymlink) {
      throw new UnusableFile(this.path(top), "is a symbolic link, which is not followed");
    }
    return entry !== undefined;
  }

  /** Tells when a file was last written, or undefined if there is none. */
  modifiedAt(name: string): number | undefined {
    return this.mayHave(name) ? statRegularFile(this.path(name))?.mtime?.getTime() : undefined;
  }

  /** Reads a file, or returns undefined if there is none. Throws {@linkcode UnusableFile}. */
  text(name: string, limit = FILE_LIMIT): string | undefined {
    return this.mayHave(name) ? readFileText(this.path(name), { limit }) : undefined;
  }

  /** Reads and validates a file, if it is there. Do not change the value. Throws {@linkcode UnusableFile}. */
  read<Value>({ name, parse, limit }: StateFile<Value>): Value | undefined {
    const text = this.text(name, limit);
    if (text === undefined) return undefined;
    const path = this.path(name);
    const last = parsed.get(path);
    if (last?.text !== text || last.parse !== parse) {
      parsed.set(path, { text, parse, value: parse(text, path) });
    }
    return parsed.get(path)?.value as Value;
  }

  /** Reads a file as a hook does: one that has a fallback counts as absent while it is broken. */
  load<Value>(file: StateFile<Value>): Value | undefined {
    try {
      return this.read(file);
    } catch (error) {
      if (file.fallback && error instanceof UnusableFile) return undefined;
      throw error;
    }
  }

  /** Replaces a file atomically, making its folder if needed. */
  write(name: string, content: string | Uint8Array): void {
    this.mayHave(name);
    const path = this.path(name);
    Deno.mkdirSync(parentPath(path) ?? ".", { recursive: true, mode: 0o700 });
    writeAtomically(path, content);
    this.#entries = undefined;
  }

  /** Deletes a file or folder if it is there. */
  remove(name: string): void {
    try {
      if (this.mayHave(name)) Deno.removeSync(this.path(name), { recursive: true });
    } catch (error) {
      if (!(error instanceof Deno.errors.NotFound)) throw error;
    }
  }
}
