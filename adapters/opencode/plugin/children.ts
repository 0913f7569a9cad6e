import type { ChildDone } from "../envelope.ts";
import { ChildTurn } from "./child_turn.ts";
import type { HostEvent, Part } from "./host.ts";

/** Follows the sessions that the `task` tool started. Other plugins' sessions are not ours. */
export class Children {
  readonly #turns = new Map<string, ChildTurn>();
  readonly #calls = new Set<string>();

  /** Gives the latest turn of a session, if it is a child. */
  turnOf(sessionID: string): ChildTurn | undefined {
    return this.#turns.get(sessionID);
  }

  #link({ id, sessionID, tool, state }: Part): void {
    const child = state?.metadata?.sessionId;
    if (tool !== "task" || state?.status !== "running" || !child || this.#calls.has(id)) return;
    this.#calls.add(id);
    // A grandchild belongs to the user's own session, where a pause applies.
    const root = this.turnOf(sessionID)?.ids.session_id ?? sessionID;
    // Some providers number their tool calls from 0 in every answer, so the part names the call.
    const ids = { session_id: root, call_id: id, child_id: child };
    this.#turns.set(child, new ChildTurn(ids, state.input));
  }

  /** Takes in an event, and gives a report if it ends a child's turn. */
  observe({ type, properties }: HostEvent): ChildDone | undefined {
    if (type === "session.idle") return this.turnOf(properties.sessionID)?.end();
    if (type === "message.part.updated") this.#link(properties.part);
    if (type === "session.deleted") this.#turns.delete(properties.info.id);
    if (type === "message.updated" && properties.info.role === "assistant") {
      this.turnOf(properties.info.sessionID)?.record(properties.info);
    }
    if (type === "session.error") {
      const turn = this.turnOf(properties.sessionID);
      if (turn) turn.error = properties.error ?? { name: "UnknownError" };
    }
    return undefined;
  }

  /** Reports on the children that have not ended. */
  abandon(): ChildDone[] {
    return [...this.#turns.values()].flatMap((turn) => turn.abandon() ?? []);
  }
}
