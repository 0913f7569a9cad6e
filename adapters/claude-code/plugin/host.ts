// The part of Claude Code's module API that this plugin uses. `claude -p /plugin-authoring` writes
// out the whole of it.

/** The engine's services, which every hook gets as `$`. */
export interface Host {
  agent: { list(): Promise<AgentInfo[]> };
  clock: { after(ms: number, run: () => void): { cancel(): void } };
  env: {
    /** The loader reads each name off the source, so it must be a literal. */
    get(name: string): Promise<string | undefined>;
    set(name: string, value: string | undefined): Promise<unknown>;
  };
  fs: {
    exists(path: string): Promise<boolean>;
    list(path: string): Promise<{ name: string; kind: string; isLink?: boolean }[]>;
    read(path: string): Promise<string>;
    stat(path: string): Promise<{ kind: string; size: number; isLink: boolean }>;
  };
  process: {
    open(request: { argv: string[]; env: Record<string, string> }): Promise<{ token: unknown }>;
    send(request: { token: unknown; text: string }): Promise<void>;
    read(request: { token: unknown }): Promise<{ stream?: string; text?: string; exit?: unknown }>;
    close(request: { token: unknown }): Promise<void>;
    run(
      argv: string[],
      options: { env: Record<string, string>; stdin?: string; timeoutMs: number },
    ): Promise<{ stdout: string; stderr: string }>;
  };
  session: {
    id(): Promise<string>;
    cwd(): Promise<string>;
    root(): Promise<string>;
    model(): Promise<string>;
    usage(options?: { breakdown: "summary" }): Promise<SessionUsage>;
  };
  settings: { read(options?: { source: "policy" }): Promise<Record<string, unknown>> };
  tool: {
    check(call: { tool: string; input: object }): Promise<{ decision: string; rule?: string }>;
  };
  ui: { log(text: string): unknown };
}

/** A running agent. A workflow's are not listed. */
export interface AgentInfo {
  id: string;
  type: string;
  parentId?: string;
  /** The effort that its definition or call sets. */
  effort?: string | number;
}

/** The main conversation's size, and the plan's limits. */
export interface SessionUsage {
  context: {
    tokens?: number;
    breakdown?: { categories: { id?: string; kind: string; tokens: number }[] };
  };
  rateLimits: { kind: string; percentUsed: number; resetsAt?: string }[];
}

/** Passes an event on to the other plugins and then to the engine. */
export type Next<Event, Result> = ((event: Event) => Result) & { signal: AbortSignal };

/** `agent.spawn`: an agent is about to start or resume. */
export interface SpawnInput {
  tool_use_id: string;
  prompt: string;
  description: string;
  subagentType: string;
  /** `engine`, `project`, `user` or a plugin's name, among others. */
  provider: { plugin: string };
  model?: string;
  parentModel: string;
  parentAgentId?: string;
  fork: boolean;
  isTeammate?: true;
  /** All of a workflow's agents share its `tool_use_id`. */
  workflow?: { runId: string; agentIndex: number };
  resume?: { agentId: string };
}

/** The agent that started. The fields are absent if a hook denied it. */
export interface SpawnResult {
  model?: string;
  agentId?: string;
  /** A teammate's address, which is also the id of one that runs in a pane. */
  teammateId?: string;
}

/** `skill.prompt`: a skill's text is about to be used. */
export interface SkillInput {
  skill: string;
  text: string;
  frontmatter: Record<string, unknown>;
}

/** `turn.start`: a run begins, of the main conversation if there is no `agentId`. */
export interface TurnStart {
  text: string;
  agentId?: string;
}

/** `classic.TeammateIdle`: a teammate has dealt with a message. */
export interface TeammateIdle {
  teammate_name: string;
  team_name: string;
  agent_id?: string;
}

/** `turn.step`: one request to the model, by the main conversation if there is no `agentId`. */
export interface StepInput {
  model: string;
  effort?: string | number;
  agentId?: string;
}

/** A piece of a response. `engine` pieces carry no content. */
export interface StepChunk {
  kind: string;
}

/** How a step ended. Both fields are null if the request failed. */
export interface StepResult {
  stopReason: string | null;
  usage: {
    model: string;
    input_tokens: number;
    output_tokens: number;
    cache_read_input_tokens: number;
    cache_creation_input_tokens: number;
  } | null;
}

/** A step's response as it streams. */
export type StepStream = AsyncGenerator<StepChunk, StepResult>;

/** `session.append`: a message enters an agent's conversation. */
export interface AppendInput {
  agentId?: string;
  message: { content?: unknown };
}

/** `turn.complete`: an agent's run has ended. */
export interface TurnEnd {
  turnId: string;
  agentId?: string;
  reason: "answer" | "aborted" | "refusal" | "error";
}

/** `tool.run` for Bash: an allowed command is about to run. */
export interface BashInput {
  command: string;
  run_in_background?: boolean;
  agentId?: string;
}

/** A command's result. `result` is a string if it failed; `deny` is a hook's own error text. */
export interface BashResult {
  result?: string | { stdout?: string; persistedOutputPath?: string; isImage?: boolean };
  text?: string;
  isError?: boolean;
  deny?: string;
}

/** `prompt.submit`: a prompt is about to enter the conversation. */
export interface PromptInput {
  text: string;
  context?: string[];
}

/** Registers a hook for an event, or for those of its occurrences that fit a matcher. */
export interface On {
  <Event, Result>(name: string, hook: Hook<Event, Result>): void;
  <Event, Result>(name: string, matcher: object, hook: Hook<Event, Result>): void;
}

type Hook<Event, Result> = ($: Host, event: Event, next: Next<Event, Result>) => Result;
