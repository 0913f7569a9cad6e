import type { Verification } from "../../../src/core/route/spawn.ts";
import type { Usage } from "../../../src/harness/usage.ts";
import { sumRequests } from "../api_usage.ts";
import type { ChildReport } from "../../../src/harness/wire.ts";
import type { ModuleReply, ModuleRequest } from "../module_messages.ts";
import type { Route } from "./decide.ts";
import type { Host, StepInput, TeammateIdle, TurnEnd } from "./host.ts";
import { ask, showNotice, within } from "./resident.ts";
import { claimedSession } from "./session.ts";

/** A child whose start this module saw. It is kept after its end, since it may be resumed. */
export interface Child extends Pick<ModuleReply, "effort" | "baseline"> {
  sessionId: string;
  agentId: string;
  callId?: string;
  /** Decides its route, if that had to wait for its first request to show its model. */
  decideAt?: (step: StepInput) => Promise<Route>;
  /** The model that such a decision moved it to, which each request must name. */
  model?: string;
  /** The effort that a workflow's agent runs at, unless its script names one. */
  usualEffort?: string;
  /** A request failed on its routed model, so it runs on the baseline. */
  isOnBaseline?: boolean;
  /** Whether its latest request was answered. Absent until one has been. */
  wasAnswered?: boolean;
  /** The error that Claude Code has recorded for its current request. */
  error?: string;
  /** News of its start, which goes with the next report so as not to delay its first request. */
  unreported?: ChildReport;
  /** The responses since its last report. */
  responses: Usage[];
  verification: Verification;
}

const STATUSES = {
  answer: "completed",
  aborted: "interrupted",
  refusal: "error",
  error: "error",
} as const;

const START_WAIT_MS = 250;

/** The children by their agent ids. */
export const children = new Map<string | undefined, Child>();

/** The spawns that the engine has been handed, until their children are in {@linkcode children}. */
export const starting = new Set<Promise<unknown>>();

/** Looks a child up. Its first request may set out before its spawn has returned its id. */
export async function findChild($: Host, agentId: string): Promise<Child | undefined> {
  if (!children.has(agentId) && starting.size > 0) {
    await within($, START_WAIT_MS, Promise.allSettled(starting));
  }
  return children.get(agentId);
}

/** Has the resident process record something about a child, and shows what it has to say. */
export async function report($: Host, child: Child, news: ChildReport = {}): Promise<void> {
  const { sessionId, agentId, callId, unreported } = child;
  child.unreported = undefined;
  const request: ModuleRequest = { sessionId, child: { agentId, callId, ...unreported, ...news } };
  showNotice($, await ask<ModuleReply>($, request));
}

/** The main conversation's responses since its last report. Only a teammate in a pane reports. */
export const ownResponses: Usage[] = [];

/** A teammate in a pane is a session of its own, so it reports itself, under its team address. */
export async function reportOwnEnd($: Host, idle: TeammateIdle): Promise<void> {
  const sessionId = await claimedSession($);
  if (!sessionId || idle.agent_id) return;
  const part = `${sessionId}:${Date.now()}`;
  const usage = sumRequests(ownResponses.splice(0)).map((total) => ({ ...total, part }));
  const agentId = `${idle.teammate_name}@${idle.team_name}`;
  const request: ModuleRequest = { sessionId, child: { agentId, status: "completed", usage } };
  await ask($, request);
}

/** Records how a child's run ended, with the tokens of that run alone. */
export async function reportEnd($: Host, { agentId, turnId, reason }: TurnEnd): Promise<void> {
  const child = children.get(agentId);
  if (!child) return;
  const usage = sumRequests(child.responses.splice(0)).map((total) => ({ ...total, part: turnId }));
  await report($, child, { status: STATUSES[reason], usage, verification: child.verification });
}
