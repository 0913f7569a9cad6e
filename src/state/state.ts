import type * as z from "zod/mini";
import { type Locations, statePath } from "./locations.ts";
import { readFileText, statRegularFile, UnusableFile } from "./open_file.ts";
import { parseJson } from "./parse_json.ts";
import { parentPath } from "./path.ts";
import { writeAtomically } from "./write_file.ts";

const FILE_LIMIT = 2 * 1024 * 1024;

/** The resident rereads each file for every spawn, and validates it again only if it has changed. */
const parsed = new Map<string, { text: string; value: unknown }>();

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

  /** Reads and validates a JSON file. The schema is built only if needed. Do not change the value. */
  json<Value>(name: string, schema: () => z.ZodMiniType<Value>): Value | undefined {
    const text = this.text(name);
    if (text === undefined) return undefined;
    const path = this.path(name);
    if (parsed.get(path)?.text !== text) {
      parsed.set(path, { text, value: parseJson(text, { path, schema: schema() }) });
    }
    return parsed.get(path)?.value as Value;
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
