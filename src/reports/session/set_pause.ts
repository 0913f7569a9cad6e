import { pause, resume } from "../../config/pause.ts";
import type { State } from "../../state/state.ts";
import type { Run } from "../history/logged_spawn.ts";
import { isHashLike, type SessionName } from "./find_session.ts";

const HASH_LENGTH = 64;
/** Hexadecimal that is shorter than this is the start of a hash, not a harness's own id. */
const SHORTEST_RAW_ID = 32;

/** The session to pause or resume: one found in the log, or else only named. */
export interface PauseOptions {
  run?: Run;
  name?: SessionName;
  paused: boolean;
}

function hashOf({ run, name }: PauseOptions): string {
  if (run?.id && isHashLike(run.id)) return run.id;
  if (run && !name) {
    throw new Error(
      "The latest subagent came with no session id, so its session cannot be paused. " +
        "Start the agent with DOWNSHIFT_NO_ROUTE=1 instead.",
    );
  }
  if (!name) throw new Error("No session has been recorded yet. Name one with --session ID.");
  if (!isHashLike(name.word)) return name.hash;
  if (name.word.length === HASH_LENGTH) return name.word.toLowerCase();
  if (name.word.length >= SHORTEST_RAW_ID) return name.hash;
  throw new Error(`No recent session's hash starts with "${name.word}". Give its whole id.`);
}

/** Pauses or resumes a session, even one that has spawned nothing yet, and says what it did. */
export function setPause(
  state: State,
  options: PauseOptions,
): { session: string; paused: boolean; message: string } {
  const { paused } = options;
  const session = hashOf(options);
  (paused ? pause : resume)(state, session);
  const short = session.slice(0, 8);
  const message = paused
    ? `Routing is paused for session ${short}, for 12 hours or until \`downshift session --resume\`.`
    : `Routing is on for session ${short}.`;
  return { session, paused, message };
}
