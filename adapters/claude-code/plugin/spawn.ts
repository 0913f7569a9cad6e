import { type Child, children, report, starting } from "./children.ts";
import { type Call, decide, decideStarted, type Route } from "./decide.ts";
import type { Host, Next, SpawnInput, SpawnResult, StepInput } from "./host.ts";
import { showNotice } from "./resident.ts";
import { claimedSession, inherited } from "./session.ts";

type NextSpawn = Next<SpawnInput, Promise<SpawnResult>>;

/** The effort that each running Agent call names, by call id. `agent.spawn` does not carry it. */
export const namedEfforts = new Map<string, string | undefined>();

/** When each run of a workflow started its first agent, by the Workflow call's id. */
const workflowStarts = new Map<string, number>();

function callOf(spawn: SpawnInput): Call {
  const { tool_use_id: id, prompt, description, workflow } = spawn;
  if (workflow && !workflowStarts.has(id)) workflowStarts.set(id, Date.now());
  // With no label, a workflow's agent is described by the start of its prompt.
  const hasTitle = !workflow || !prompt.replace(/\s+/g, " ").trim().startsWith(description);
  return {
    callId: workflow ? `${id}:${workflow.runId}:${workflow.agentIndex}` : id,
    prompt,
    description: hasTitle ? description : "",
    agentType: spawn.fork ? "fork" : spawn.subagentType,
    source: spawn.provider.plugin,
    model: spawn.model,
    effort: namedEfforts.get(id),
    parentModel: spawn.parentModel,
    parentAgentId: spawn.parentAgentId,
    isTeammate: spawn.isTeammate,
    isInWorkflow: workflow && true,
    scriptStartedAt: workflow && workflowStarts.get(id),
  };
}

async function start(
  $: Host,
  spawn: SpawnInput,
  { next, reply, ...known }:
    & { next: NextSpawn; reply: Route }
    & Pick<Child, "sessionId" | "callId" | "decideAt">,
): Promise<SpawnResult> {
  const preset = spawn.workflow && await $.env.get("CLAUDE_CODE_SUBAGENT_EFFORT");
  const parentEffort = inherited.get(spawn.parentAgentId)?.effort;
  const started = await next(reply.model ? { ...spawn, model: reply.model } : spawn);
  const { agentId, model } = started;
  if (!agentId || children.has(agentId)) return started;

  const parent = children.get(spawn.parentAgentId);
  // The child of a child that went back to its baseline would inherit the refused model.
  const parentsBaseline = parent?.isOnBaseline && model === spawn.parentModel
    ? parent.baseline
    : undefined;
  const child: Child = {
    ...known,
    agentId,
    effort: reply.effort,
    usualEffort: spawn.workflow &&
      (preset?.toLowerCase() || (model === spawn.parentModel ? parentEffort : "medium")),
    baseline: reply.baseline ?? parentsBaseline,
    unreported: spawn.resume ? undefined : { model, refused: reply.refused },
    responses: [],
    verification: "none",
  };
  children.set(agentId, child);
  showNotice($, reply);
  // A teammate in a pane makes no request here, and its own reports need this one to find its spawn.
  if (agentId === started.teammateId) await report($, child).catch(() => {});
  return started;
}

/** Starts a child on the model that the resident process names, or as it is if it names none. */
export async function routeSpawn(
  $: Host,
  spawn: SpawnInput,
  next: NextSpawn,
): Promise<SpawnResult> {
  const sessionId = await claimedSession($);
  if (!sessionId) return await next(spawn);
  const call = spawn.resume ? undefined : callOf(spawn);
  // What `--agents` defines is in no file, so a pin shows only once the child has started.
  const decideAt = call?.source === "flag"
    ? (step: StepInput) => decideStarted($, call, { sessionId, step })
    : undefined;
  const reply = call && !decideAt ? await decide($, call, sessionId).catch(() => ({})) : {};
  const started = start($, spawn, { next, reply, sessionId, callId: call?.callId, decideAt });
  starting.add(started);
  try {
    return await started;
  } finally {
    starting.delete(started);
  }
}
