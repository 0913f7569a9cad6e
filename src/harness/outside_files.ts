import type { Environment } from "../system/environment.ts";
import { isMissing, OpenFile, readFileText } from "../system/files.ts";
import type { Outside } from "./wire.ts";

const FILE_LIMIT = 1024 * 1024;
const MOST_FILES = 20_000;

/** An adapter's only way to files outside the state directory. It notes what could not be read. */
export class OutsideFiles implements Outside {
  /** Each path that exists but could not be used, with the cause. */
  readonly problems: string[] = [];
  readonly #opened: OpenFile[] = [];
  readonly #isSealed: boolean;
  #remaining = MOST_FILES;
  /** A file was asked for while the process was sealed. */
  isIncomplete = false;

  /** With `sealed`, nothing is tried. */
  constructor(readonly env: Environment, { sealed = false } = {}) {
    this.#isSealed = sealed;
  }

  #attempt<Value>(path: string, read: () => Value): Value | undefined {
    this.isIncomplete ||= this.#isSealed;
    if (this.#isSealed) return undefined;
    try {
      if (this.#remaining-- > 0) return read();
      this.problems.push(`${path} is beyond what this hook may read`);
    } catch (error) {
      if (!isMissing(error)) this.problems.push((error as Error).message);
    }
    return undefined;
  }

  text(path: string, limit = FILE_LIMIT): string | undefined {
    return this.#attempt(path, () => readFileText(path, { limit, followLinks: true }));
  }

  open(path: string): OpenFile | undefined {
    const file = this.#attempt(path, () => OpenFile.open(path, { followLinks: true }));
    if (file) this.#opened.push(file);
    return file;
  }

  isFile(path: string): boolean {
    return this.#attempt(path, () => Deno.statSync(path).isFile) ?? false;
  }

  list(directory: string): Deno.DirEntry[] {
    return this.#attempt(directory, () => Array.from(Deno.readDirSync(directory))) ?? [];
  }

  /** Closes every file that was opened. */
  close(): void {
    for (const file of this.#opened.splice(0)) file.close();
  }
}
