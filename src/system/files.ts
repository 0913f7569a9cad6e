import { type LineOptions, linesOf, LineSplitter } from "./lines.ts";

const NEWLINE = 10;

/** A longer line of a transcript is skipped. */
export const LONGEST_LINE = 32 * 1024 * 1024;

/** Raised for a file that exists but must not or cannot be used. Its message names the cause. */
export class UnusableFile extends Error {
  override name = "UnusableFile";
  constructor(readonly path: string, readonly problem: string) {
    super(`${path} ${problem}`);
  }
}

/** Tells whether an error means that a path is not there, also for a file in place of its folder. */
export function isMissing(error: unknown): boolean {
  return error instanceof Deno.errors.NotFound || (error as { code?: string }).code === "ENOTDIR";
}

/** Looks at a path and refuses all but regular files, since opening a FIFO would block for good. */
export function statRegularFile(
  path: string,
  { followLinks = false } = {},
): Deno.FileInfo | undefined {
  let info;
  try {
    info = followLinks ? Deno.statSync(path) : Deno.lstatSync(path);
  } catch (error) {
    if (isMissing(error)) return undefined;
    throw new UnusableFile(path, `cannot be read: ${(error as Error).message}`);
  }
  if (info.isSymlink) throw new UnusableFile(path, "is a symbolic link, which is not followed");
  if (!info.isFile) throw new UnusableFile(path, "is not a regular file");
  return info;
}

/** A regular file opened for reading. It stays readable after the sandbox is sealed. */
export class OpenFile {
  readonly #file: Deno.FsFile;

  private constructor(readonly path: string) {
    this.#file = Deno.openSync(path);
  }

  /** Opens a file, or returns undefined if there is none. Throws {@linkcode UnusableFile}. */
  static open(path: string, options?: { followLinks?: boolean }): OpenFile | undefined {
    if (!statRegularFile(path, options)) return undefined;
    try {
      return new OpenFile(path);
    } catch (error) {
      if (error instanceof Deno.errors.NotFound) return undefined;
      throw new UnusableFile(path, `cannot be read: ${(error as Error).message}`);
    }
  }

  /** The current size in bytes. */
  get size(): number {
    return this.#file.seekSync(0, Deno.SeekMode.End);
  }

  /** Reads up to `length` bytes from an offset. */
  bytes(offset: number, length: number): Uint8Array {
    const buffer = new Uint8Array(Math.max(0, Math.min(length, this.size - offset)));
    this.#file.seekSync(offset, Deno.SeekMode.Start);
    let filled = 0;
    while (filled < buffer.length) {
      const count = this.#file.readSync(buffer.subarray(filled));
      if (!count) break;
      filled += count;
    }
    return buffer.subarray(0, filled);
  }

  /** Reads the first bytes as text. The last line may be cut off. */
  head(length: number): string {
    return new TextDecoder().decode(this.bytes(0, length));
  }

  /** Reads the whole lines within the last bytes. */
  tail(length: number): string {
    const offset = Math.max(0, this.size - length);
    const bytes = this.bytes(offset, length);
    return new TextDecoder().decode(
      offset > 0 ? bytes.subarray(bytes.indexOf(NEWLINE) + 1) : bytes,
    );
  }

  /** Reads the whole file as text, and refuses one past a limit. */
  text(limit: number): string {
    if (this.size > limit) throw new UnusableFile(this.path, `is larger than ${limit} bytes`);
    return this.head(limit);
  }

  /** Yields every line but a blank one, or one that only a large embedded file could fill. */
  *lines(): Generator<string> {
    for (const run of this.runs({ limit: LONGEST_LINE })) yield* linesOf(run).filter(Boolean);
  }

  /** Yields the file from its start in runs of whole lines. Read nothing else of it meanwhile. */
  runs(options: LineOptions): Generator<Uint8Array> {
    this.#file.seekSync(0, Deno.SeekMode.Start);
    return new LineSplitter(options).runs(this.#file);
  }

  /** Closes the file. */
  close(): void {
    this.#file.close();
  }
}

/** Reads a whole file as text, or returns undefined if there is none. Throws {@linkcode UnusableFile}. */
export function readFileText(
  path: string,
  { limit, followLinks }: { limit: number; followLinks?: boolean },
): string | undefined {
  const file = OpenFile.open(path, { followLinks });
  try {
    return file?.text(limit);
  } finally {
    file?.close();
  }
}

/** Writes all of the content, however little each call takes. */
export function writeAll(
  writer: { writeSync(bytes: Uint8Array): number },
  content: string | Uint8Array,
): void {
  let rest = typeof content === "string" ? new TextEncoder().encode(content) : content;
  while (rest.length > 0) rest = rest.subarray(writer.writeSync(rest));
}

/** Replaces a file so that a reader, or a crash, sees the old content or the new and nothing between. */
export function writeAtomically(
  path: string,
  content: string | Uint8Array,
  { mode = 0o600, sync = false } = {},
): void {
  const draft = `${path}.${crypto.randomUUID().slice(0, 8)}.tmp`;
  const file = Deno.openSync(draft, { write: true, createNew: true, mode });
  try {
    try {
      writeAll(file, content);
      // Without this a power cut, though not a kill, could leave the new file empty.
      if (sync) file.syncSync();
    } finally {
      file.close();
    }
    Deno.renameSync(draft, path);
  } catch (error) {
    Deno.removeSync(draft);
    throw error;
  }
}
