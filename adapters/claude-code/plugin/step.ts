import { effortRank } from "../../../src/route/effort.ts";
import { type Child, findChild, report } from "./children.ts";
import type { Host, Next, StepChunk, StepInput, StepResult, StepStream } from "./host.ts";
import { efforts, noteMainResponse } from "./parents.ts";

type NextStep = Next<StepInput, StepStream>;

/** A step whose start has been read. `result` is set if it ended without any content. */
interface Attempt {
  stream: StepStream;
  read: StepChunk[];
  result?: StepResult;
}

function send(step: StepInput, next: NextStep): StepStream {
  efforts.set(step.agentId, typeof step.effort === "string" ? step.effort : undefined);
  return next(step);
}

function atRoutedEffort(step: StepInput, { effort }: Child): StepInput {
  const isLower = effort && effortRank(effort) < effortRank(String(step.effort));
  return isLower ? { ...step, effort } : step;
}

/** Reads a step up to its first content, so that one that fails can be dropped unseen. */
async function begin(stream: StepStream): Promise<Attempt> {
  const read: StepChunk[] = [];
  while (true) {
    const piece = await stream.next();
    if (piece.done) return { stream, read, result: piece.value };
    read.push(piece.value);
    if (piece.value.kind !== "engine") return { stream, read };
  }
}

async function* finish({ stream, read, result }: Attempt): StepStream {
  yield* read;
  return result ?? (yield* stream);
}

const hasFailed = ({ result }: Attempt) => result?.stopReason === null;

async function* childStep(
  $: Host,
  step: StepInput,
  { child, next }: { child: Child; next: NextStep },
): StepStream {
  const { baseline } = child;
  const routed = atRoutedEffort(step, child);
  if (!baseline || baseline.model === step.model) return yield* send(routed, next);
  const original = { ...step, model: baseline.model, effort: baseline.effort ?? step.effort };
  if (child.isRefused) return yield* send(original, next);

  const first = await begin(send(routed, next));
  if (!hasFailed(first) || next.signal.aborted) return yield* finish(first);
  const second = await begin(send(original, next));
  // If both fail, the fault is not the routed model's.
  if (!hasFailed(second)) {
    child.isRefused = true;
    report($, child, { model: baseline.model, refused: true }).catch(() => {});
  }
  return yield* finish(second);
}

/**
 * Sends a routed child's request at its effort, and counts each child's tokens. A request that the
 * API refuses goes out again as it would have without Downshift.
 */
export async function* runStep($: Host, step: StepInput, next: NextStep): StepStream {
  const child = step.agentId ? await findChild($, step.agentId) : undefined;
  const result = yield* child ? childStep($, step, { child, next }) : send(step, next);
  const { usage } = result;
  if (child?.unreported) report($, child).catch(() => {});
  if (!step.agentId) noteMainResponse(result);
  if (usage) {
    child?.responses.push({
      model: usage.model,
      input: usage.input_tokens,
      output: usage.output_tokens,
      cacheRead: usage.cache_read_input_tokens,
      cacheWrite: usage.cache_creation_input_tokens,
    });
  }
  return result;
}
