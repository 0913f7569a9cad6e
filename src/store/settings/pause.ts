import type { State } from "../state.ts";

const PAUSE_MS = 12 * 3_600_000;

/** Tells whether routing is paused for a session. A pause ends by itself after 12 hours. */
export function isPaused(state: State, sessionHash: string): boolean {
  const since = state.modifiedAt(`paused/${sessionHash}`);
  return since !== undefined && Date.now() - since < PAUSE_MS;
}

/** Pauses routing for a session. */
export function pause(state: State, sessionHash: string): void {
  state.write(`paused/${sessionHash}`, "");
}

/** Ends a session's pause. */
export function resume(state: State, sessionHash: string): void {
  state.remove(`paused/${sessionHash}`);
}
