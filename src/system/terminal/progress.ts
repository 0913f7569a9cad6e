import { writeAll } from "../files.ts";
import { bar } from "./layout.ts";

/** A job that ends sooner than this shows no bar at all. */
const REDRAW_MS = 100;
const CLEAR_LINE = "\r\x1b[K";

/** A progress bar on standard error. It draws nothing unless that is a terminal. */
export class Progress {
  readonly #isShown = Deno.stderr.isTerminal() && Deno.env.get("TERM") !== "dumb";
  #due = Date.now() + REDRAW_MS;
  #isDrawn = false;

  constructor(readonly label: string) {}

  /** Shows the share that is done. It is cheap enough to call for every step. */
  readonly update = (share: number): void => {
    if (!this.#isShown || Date.now() < this.#due) return;
    this.#due = Date.now() + REDRAW_MS;
    this.#isDrawn = true;
    writeAll(Deno.stderr, `${CLEAR_LINE}${this.label} ${bar(share)} ${Math.floor(share * 100)}%`);
  };

  /** Takes the bar off the screen. */
  clear(): void {
    if (this.#isDrawn) writeAll(Deno.stderr, CLEAR_LINE);
  }
}
