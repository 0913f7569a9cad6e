// The parts of OpenCode's plugin interface that the plugin uses.

/** A model, and the variant that sets its effort. */
export interface ModelChoice {
  providerID: string;
  modelID: string;
  variant?: string;
}

/** The tokens of one request. None of the five counts includes another. */
export interface Tokens {
  input: number;
  output: number;
  reasoning: number;
  cache: { read: number; write: number };
}

/** Why a request failed. */
export interface HostError {
  name: string;
  data?: { statusCode?: number; message?: string };
}

/** One model request and its answer. */
export interface AssistantMessage extends ModelChoice {
  role: "assistant";
  id: string;
  sessionID: string;
  tokens: Tokens;
  finish?: string;
  error?: HostError;
}

/** A prompt, and the model that will answer it. */
export interface UserMessage {
  role: "user";
  id: string;
  sessionID: string;
  agent: string;
  model: ModelChoice;
}

/** The arguments of the `task` tool. */
export interface TaskCall {
  prompt: string;
  description?: string;
  /** Names the child to resume. */
  task_id?: string;
  /** Names the slash command behind the call. */
  command?: string;
}

/** A piece of a message: text, or a tool call. */
export interface Part {
  id: string;
  sessionID: string;
  messageID: string;
  type: string;
  text?: string;
  synthetic?: boolean;
  tool?: string;
  state?: { status: string; input: TaskCall; metadata?: { sessionId?: string } };
}

/** The events that the plugin reads. It gets, and ignores, many others. */
export type HostEvent =
  | { type: "message.part.updated"; properties: { part: Part } }
  | { type: "message.updated"; properties: { info: AssistantMessage | UserMessage } }
  | { type: "session.error"; properties: { sessionID: string; error?: HostError } }
  | { type: "session.idle"; properties: { sessionID: string } }
  | { type: "session.deleted"; properties: { info: { id: string } } };

/** Prices in dollars per million tokens. An unknown one reads 0. */
export interface Rates {
  input: number;
  output: number;
}

/** One model of a connected provider. */
export interface HostModel {
  status?: string;
  capabilities?: { toolcall?: boolean };
  cost?: Rates & { tiers?: (Rates & { tier: { size: number } })[] };
  limit?: { context?: number; input?: number };
  variants?: Record<string, unknown>;
}

/** A connected provider. The real object also holds its API key. */
export interface Provider {
  id: string;
  models: Record<string, HostModel>;
}

/** An agent or a slash command, with what it pins. */
export interface Definition {
  name: string;
  model?: unknown;
  /** An agent's rules, from every source. */
  permission?: unknown;
  variant?: string;
}

type Result<Data> = Promise<{ data?: Data }>;

/** OpenCode's API client. It must not be awaited while the plugin loads. */
export interface Client {
  app: { agents(): Result<Definition[]> };
  command: { list(): Result<Definition[]> };
  config: { providers(): Result<{ providers: Provider[] }> };
  session: {
    messages(
      options: { path: { id: string } },
    ): Result<{ info: AssistantMessage | UserMessage; parts: Part[] }[]>;
  };
  tui: { showToast(options: { body: { message: string; variant: "info" } }): Result<unknown> };
}

/** What a plugin is started with. */
export interface Host {
  client: Client;
  directory: string;
}

/** What `chat.message` may change. */
export interface Prompt {
  message: UserMessage;
  parts: Part[];
}

/** A finished tool call. */
export interface ToolCall {
  tool: string;
  sessionID: string;
  args: { command: string };
}

/** What `tool.execute.after` may change. */
export interface ToolResult {
  output: string;
  metadata: { exit?: number | null };
}

/** The plugin's hooks. A throw or a hang in one fails or stalls the user's work. */
export interface Hooks {
  event(input: { event: HostEvent }): Promise<void>;
  "chat.message"(input: { model?: ModelChoice }, prompt: Prompt): Promise<void>;
  "tool.execute.after"(call: ToolCall, result: ToolResult): Promise<void>;
  dispose(): Promise<void>;
}
