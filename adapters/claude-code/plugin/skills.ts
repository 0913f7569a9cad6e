// A skill with `context: fork` raises no `agent.spawn`. Its child is known by its first message,
// which is the skill's text, and is decided at its first request.
import { children, findChild } from "./children.ts";
import { type Call, decideStarted, type Route } from "./decide.ts";
import { policyFiles } from "./files.ts";
import type { Host, SkillInput, StepInput, TurnStart } from "./host.ts";
import { claimedSession, claimSession, inherited } from "./session.ts";

const REMEMBERED = 32;
const FOLDER_LINE = /^Base directory for this skill: .*\n+/;

const recent: SkillInput[] = [];

/** Takes note of a skill that is about to be used. */
export function noteSkill(skill: SkillInput): void {
  recent.unshift(skill);
  recent.splice(REMEMBERED);
}

const textOf = (value: unknown) => value === undefined || value === null ? undefined : `${value}`;

async function decideFork(
  $: Host,
  { skill, text, frontmatter }: SkillInput,
  { sessionId, step }: { sessionId: string; step: StepInput },
): Promise<Route> {
  const listed = (await $.agent.list()).find(({ id }) => id === step.agentId);
  const parentAgentId = listed?.parentId;
  const call: Call = {
    callId: step.agentId,
    prompt: text.replace(FOLDER_LINE, ""),
    description: skill,
    agentType: listed?.type ?? textOf(frontmatter.agent) ?? "general-purpose",
    parentModel: (parentAgentId && inherited.get(parentAgentId)?.model) || await $.session.model(),
    parentAgentId,
    scriptStartedAt: Date.now(),
  };
  const pins = { model: textOf(frontmatter.model), effort: textOf(frontmatter.effort) };
  return await decideStarted($, call, { sessionId, step, pins });
}

/** Takes on an agent that is starting, if it is a skill's. */
export async function adoptSkillFork($: Host, { agentId, text }: TurnStart): Promise<void> {
  const skill = recent.find((used) => used.text === text);
  if (!agentId || !skill || await findChild($, agentId)) return;
  // A skill that the user types runs with no turn of the main conversation before it.
  await Promise.all([claimSession($), policyFiles($, { isStale: true })]);
  const sessionId = await claimedSession($);
  if (!sessionId) return;
  children.set(agentId, {
    sessionId,
    agentId,
    callId: agentId,
    decideAt: (step) => decideFork($, skill, { sessionId, step }),
    responses: [],
    verification: "none",
  });
}
