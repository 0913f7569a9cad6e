import * as z from "zod/mini";
import { type State, stateFile } from "../store/state.ts";

/** `observe` only counts the bytes that `safe` removes. */
export const COMPACTION_MODES = ["off", "observe", "safe"] as const;

/** How far compaction goes. */
export type CompactionMode = typeof COMPACTION_MODES[number];

function settingsSchema() {
  const mode = z.string().check(z.trim(), z.toLowerCase());
  return z.object({ mode: z.pipe(mode, z.enum(COMPACTION_MODES)) });
}

/** The switch, in the state directory. */
export const COMPACTION_SETTINGS = stateFile({
  name: "context-optimization.json",
  fix: "Run `downshift context enable` or `disable`.",
  schema: settingsSchema,
});

/** Reads the mode, which is `off` until the user sets one. Throws `UnusableFile`. */
export function compactionMode(state: State): CompactionMode {
  return state.read(COMPACTION_SETTINGS)?.mode ?? "off";
}

/** Sets the mode. Running agents follow it from their next tool call. */
export function setCompactionMode(state: State, mode: CompactionMode): void {
  state.write(COMPACTION_SETTINGS.name, `${JSON.stringify({ mode }, null, 2)}\n`);
}
