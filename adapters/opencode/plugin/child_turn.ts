import { isModelRefusal } from "../../shared/model_refusal.ts";
import { sumUsage, type Verification } from "../../../src/harness/usage.ts";
import type { ChildDone } from "../envelope.ts";
import type { AssistantMessage, HostError, TaskCall } from "./host.ts";
import { modelName } from "./model_name.ts";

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
      return {
        model,
        input,
        output: output + reasoning,
        cacheRead: cache.read,
        cacheWrite: cache.write,
      };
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
