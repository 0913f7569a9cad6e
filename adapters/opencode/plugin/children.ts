import type { Verification } from "../../../src/core/route/spawn.ts";
import { ofOneRequest, sumUsage } from "../../../src/harness/usage.ts";
import { isModelRefusal } from "../../shared/model_refusal.ts";
import type { ChildDone } from "../envelope.ts";
import type { AssistantMessage, HostError, HostEvent, Part, TaskCall } from "./host.ts";
import { modelName } from "./inventory.ts";

/** What ties a turn to the call that asked for it. */
export type TurnIds = Pick<ChildDone, "session_id" | "call_id" | "child_id">;

/** What a child does for one `task` call. Resuming a child starts another turn. */
export class ChildTurn {
  /** The call's arguments, until its prompt has been routed. */
  call?: TaskCall;
  verification: Verification = "none";
  error?: HostError;
  /** Each request is announced several times, and the last time counts. */
  readonly #requests = new Map<string, AssistantMessage>();
  #lastReport?: string;

  constructor(readonly ids: TurnIds, call: TaskCall) {
    this.call = call;
  }

  /** Notes one of the child's requests. */
  record(message: AssistantMessage): void {
    this.#requests.set(message.id, message);
    // A child can get over an error, such as a full context, and finish a later request.
    if (message.error || message.finish) this.error = message.error;
  }

  #usage(): ChildDone["usage"] {
    return sumUsage([...this.#requests.values()].map((message) => {
      const { input, output, reasoning, cache } = message.tokens;
      const model = modelName(message);
      return ofOneRequest({
        model,
        input,
        output: output + reasoning,
        cacheRead: cache.read,
        cacheWrite: cache.write,
      });
    }));
  }

  /** Reports the turn as ended, unless nothing is new: after an error it goes idle twice. */
  end(): ChildDone | undefined {
    const { error, verification } = this;
    const usage = this.#usage();
    const failure = error?.name === "MessageAbortedError" ? "interrupted" : "error";
    const report: ChildDone = {
      v: 1,
      kind: "child_done",
      ...this.ids,
      status: error ? failure : "completed",
      refused: error !== undefined && failure === "error" && usage.length === 0 &&
        isModelRefusal(`${error.name} ${error.data?.statusCode} ${error.data?.message}`),
      verification,
      usage,
    };
    const previous = this.#lastReport;
    this.#lastReport = JSON.stringify(report);
    return this.#lastReport === previous ? undefined : report;
  }

  /** Reports a turn that is still running as interrupted. */
  abandon(): ChildDone | undefined {
    if (this.#lastReport) return undefined;
    this.error ??= { name: "MessageAbortedError" };
    return this.end();
  }
}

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
