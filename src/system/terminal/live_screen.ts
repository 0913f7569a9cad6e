import { writeAll } from "../files.ts";
import { fit, measureScreen, type Screen } from "./layout.ts";
import { print } from "./output.ts";

// The other screen, without a cursor or line wrap; and back.
const ENTER = "\x1b[?1049h\x1b[?25l\x1b[?7l";
const LEAVE = "\x1b[?7h\x1b[?25h\x1b[?1049l";
/** q, Q, Ctrl-C and Ctrl-D. */
const QUIT_KEYS = [113, 81, 3, 4];
const IS_WINDOWS = Deno.build.os === "windows";
const STOP_SIGNALS: Deno.Signal[] = IS_WINDOWS
  ? ["SIGINT", "SIGBREAK"]
  : ["SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT"];

/** Makes the lines of one frame. */
export type Draw = (screen: Screen) => string[];

async function quitKey(): Promise<void> {
  for await (const keys of Deno.stdin.readable.values({ preventCancel: true })) {
    if (keys.some((key) => QUIT_KEYS.includes(key))) return;
  }
}

function paint(lines: string[], { columns, rows }: Screen): string {
  const shown = lines.slice(0, rows).map((line) => `\x1b[2K${fit(line, columns)}`);
  return `\x1b[H${shown.join("\r\n")}${shown.length < rows ? "\r\n\x1b[J" : ""}`;
}

/** Redraws until a signal or `stopped` ends it, and writes only a frame that differs from the last. */
async function redraw(
  frame: () => string,
  { intervalMs, stopped }: { intervalMs: number; stopped?: Promise<void> },
): Promise<void> {
  let timer: ReturnType<typeof setInterval> | undefined;
  await new Promise<void>((resolve, reject) => {
    let last: string | undefined;
    const tick = () => {
      try {
        const next = frame();
        if (next !== last) writeAll(Deno.stdout, last = next);
      } catch (error) {
        reject(error);
      }
    };
    stopped?.then(resolve, reject);
    for (const signal of STOP_SIGNALS) Deno.addSignalListener(signal, resolve);
    if (!IS_WINDOWS) Deno.addSignalListener("SIGWINCH", tick);
    timer = setInterval(tick, intervalMs);
    tick();
  }).finally(() => clearInterval(timer));
}

/**
 * Keeps a view on screen until the user quits, and then leaves the terminal as it was. A pipe gets
 * each new frame as plain text.
 */
export async function showLive(
  draw: Draw,
  { intervalMs, once }: { intervalMs: number; once?: boolean },
): Promise<void> {
  const whole = () => draw({ ...measureScreen(), rows: Infinity }).join("\n");
  if (once) return print(whole());
  if (!Deno.stdout.isTerminal() || Deno.env.get("TERM") === "dumb") {
    return await redraw(() => `${whole()}\n\n`, { intervalMs });
  }
  const hasKeys = Deno.stdin.isTerminal();
  if (hasKeys) Deno.stdin.setRaw(true);
  writeAll(Deno.stdout, ENTER);
  try {
    const frame = () => {
      const screen = measureScreen();
      return paint(draw(screen), screen);
    };
    await redraw(frame, { intervalMs, stopped: hasKeys ? quitKey() : undefined });
  } finally {
    writeAll(Deno.stdout, LEAVE);
    if (hasKeys) Deno.stdin.setRaw(false);
  }
}
