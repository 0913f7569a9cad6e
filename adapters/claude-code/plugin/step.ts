import { effortRank } from "../../../src/core/route/effort.ts";
import { isModelRefusal } from "../../shared/model_refusal.ts";
import { usageOfResponse } from "../api_usage.ts";
import { type Child, children, findChild, ownResponses, report } from "./children.ts";
import type { AppendInput, Host, Next, StepInput, StepStream } from "./host.ts";
import { notices, showNotice } from "./resident.ts";
import { effortOf, inherited, noteMainResponse } from "./session.ts";

type NextStep = Next<StepInput, StepStream>;

/** A child starts as soon as its call is written, so a batch lasts as long as the response. */
async function* holdingNotices(stream: StepStream): StepStream {
  const release = notices.hold();
  try {
    return yield* stream;
  } finally {
    release();
  }
}

/** An effort that a workflow's script names first shows in the request. */
function hasNamedEffort(step: StepInput, { usualEffort }: Child): boolean {
  return usualEffort !== undefined && step.effort !== usualEffort;
}

function onRoute(step: StepInput, child: Child): StepInput {
  const { model = step.model, effort, baseline } = child;
  const isLower = effortRank(effort) < effortRank(effortOf(step));
  // On another model than its parent's a child starts at medium, though it was to keep its effort.
  const isKept = step.effort === "medium" && effort === baseline?.effort;
  const applies = effort && (isLower || isKept) && !hasNamedEffort(step, child);
  return applies ? { ...step, model, effort } : { ...step, model };
}

async function decideLate($: Host, step: StepInput, child: Child): Promise<void> {
  const { decideAt } = child;
  if (!decideAt) return;
  child.decideAt = undefined;
  const route = await decideAt(step);
  const { model, effort, baseline, refused } = route;
  // Only the response tells which model an alias stands for.
  const unreported = { model: model ? undefined : step.model, refused };
  Object.assign(child, { model, effort, baseline, unreported });
  showNotice($, route);
}

/** Takes note of an API error. A step's own result does not say why it failed. */
export function noteError({ agentId, message }: AppendInput): void {
  const child = children.get(agentId);
  if (child) child.error = JSON.stringify(message.content);
}

/** Passes a step on, and tells whether it failed before any content. */
async function* attempt(stream: StepStream) {
  let hasContent = false;
  while (true) {
    const { done, value } = await stream.next();
    if (done) return { result: value, hasFailed: !hasContent && value.stopReason === null };
    hasContent ||= value.kind !== "engine";
    yield value;
  }
}

async function* childStep(
  $: Host,
  step: StepInput,
  { child, next }: { child: Child; next: NextStep },
): StepStream {
  await decideLate($, step, child).catch(() => {});
  const { baseline } = child;
  const routed = onRoute(step, child);
  if (!baseline || baseline.model === routed.model) return yield* next(routed);
  const effort = hasNamedEffort(step, child) ? step.effort : baseline.effort ?? step.effort;
  const original = { ...step, model: baseline.model, effort };
  if (child.isOnBaseline) return yield* next(original);

  child.error = undefined;
  const first = yield* attempt(next(routed));
  const { error, wasAnswered } = child;
  if (wasAnswered || !first.hasFailed) child.wasAnswered = !first.hasFailed;
  // Claude Code holds an error back while it has a remedy, as it does to compact an overflow. That
  // needs a history, and gets one try.
  const willRecover = error === undefined && wasAnswered;
  if (!first.hasFailed || willRecover || next.signal.aborted) return first.result;

  const second = yield* attempt(next(original));
  // If both fail, the fault is not the routed model's.
  child.isOnBaseline = !second.hasFailed;
  if (child.isOnBaseline && wasAnswered === undefined && isModelRefusal(error)) {
    report($, child, { model: baseline.model, refused: true }).catch(() => {});
  }
  return second.result;
}

/**
 * Sends a routed child's request on its route, and counts each child's tokens. A request that
 * fails for good goes out again as it would have without Downshift.
 */
export async function* runStep($: Host, step: StepInput, next: NextStep): StepStream {
  inherited.set(step.agentId, { model: step.model, effort: effortOf(step) });
  const child = step.agentId ? await findChild($, step.agentId) : undefined;
  const stream = child ? childStep($, step, { child, next }) : next(step);
  const result = yield* step.agentId ? stream : holdingNotices(stream);
  const { usage } = result;
  if (child?.unreported) child.unreported.model ??= usage?.model;
  // Reported apart, a start on one model and tokens on another would look like a replaced model.
  if (child?.unreported && !child.isOnBaseline) report($, child).catch(() => {});
  if (!step.agentId) noteMainResponse(result);
  const responses = step.agentId ? child?.responses : ownResponses;
  if (usage) responses?.push(...usageOfResponse(usage.model, usage));
  return result;
}
