const PREFIX = "downshift: ";
const MOST_SHOWN = 6;

/** Joins what there is to tell the user into one line. With nothing to tell, there is none. */
export function joinNotices(notices: string[]): string | undefined {
  const parts = notices.map((text) => text.startsWith(PREFIX) ? text.slice(PREFIX.length) : text);
  const distinct = [...new Set(parts)];
  if (distinct.length === 0) return undefined;
  const rest = distinct.splice(MOST_SHOWN).length;
  if (rest > 0) distinct.push(`and ${rest} more, which \`downshift session\` lists`);
  return PREFIX + distinct.join("; ");
}

/** Calls that were made together reach a plugin well within this of each other. */
const BATCH_MS = 400;

/** What a plugin's host lends to a {@linkcode NoticeBatch}. */
export interface NoticeHost {
  show(line: string): unknown;
  after(ms: number, run: () => void): { cancel(): void };
}

/** Gathers the notices that a plugin gets for a batch of spawns, one by one, into one line. */
export class NoticeBatch {
  readonly #waiting: string[] = [];
  #host?: NoticeHost;
  #timer?: { cancel(): void };
  #holds = 0;

  /** Adds a notice. The line is shown once no other has come for a moment. */
  add(notice: string | undefined, host: NoticeHost): void {
    if (!notice) return;
    this.#waiting.push(notice);
    this.#host = host;
    this.#schedule();
  }

  /** Keeps the line back while more calls may be written. Gives the function that ends the hold. */
  hold(): () => void {
    this.#holds++;
    return () => {
      this.#holds--;
      this.#schedule();
    };
  }

  /** Shows what is waiting now. */
  flush(): void {
    this.#timer?.cancel();
    const line = joinNotices(this.#waiting.splice(0));
    if (line) this.#host?.show(line);
  }

  #schedule(): void {
    this.#timer?.cancel();
    if (this.#holds > 0 || this.#waiting.length === 0) return;
    this.#timer = this.#host?.after(BATCH_MS, () => this.flush());
  }
}
