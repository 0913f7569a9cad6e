import type { HarnessName } from "../core/catalog/catalog.ts";
import type { SessionList } from "../core/route/context.ts";
import type { Decision } from "../core/route/decision.ts";
import type { Abilities, ChildStatus, Spawn, Verification } from "../core/route/spawn.ts";
import type { State } from "../store/state.ts";
import type { Environment } from "../system/environment.ts";
import type { OpenFile } from "../system/files.ts";
import type { TokenCounts, Usage } from "./usage.ts";

/** What a harness allows and what has been seen of it. The docs' harness table is made from these. */
export interface Capabilities {
  harness: HarnessName;
  /** The product's name as its makers write it. */
  title: string;
  abilities: Abilities;
  /** Calls name a model as a matter of course, and a hook has no other way to learn it. */
  callsNameModel?: boolean;
  /** Whether the end of a child, and its tokens, can be observed. */
  observes: { end: boolean; tokens: boolean };
  /** The version that the harness tests drive. Absent if the adapter follows documentation only. */
  testedVersion?: string;
  /** The agent types that ship with the harness. Any other is logged as `custom`. */
  builtInAgents: string[];
  /** The agent that a call starts if it names none. */
  defaultAgent?: string;
  /** The parent model that `try` assumes. */
  frontierModel: string;
  /** The variable that moves the harness's folder, and with it the login. */
  homeVariable?: string;
  /** The environment variables that the adapter reads. Never a credential. */
  variables: string[];
  /** The files that the command hook may read before its seal, as patterns for people to read. */
  gathers: string[];
}

/** A hook's whole answer. */
export interface Reply {
  stdout: string;
  stderr?: string;
  /** 0 unless the harness takes a block from the exit code. */
  exitCode?: number;
}

/**
 * The files outside the state directory. A missing file reads as undefined. So does one that is too
 * large, not regular or out of reach, and then the spawn is held without the adapter doing anything.
 */
export interface Outside {
  env: Environment;
  /** Reads a whole file of at most `limit` bytes (1 MiB by default). */
  text(path: string, limit?: number): string | undefined;
  /** Opens a large file, to be read in part or after the seal. The runner closes it. */
  open(path: string): OpenFile | undefined;
  /** Tells whether a path leads to a regular file. */
  isFile(path: string): boolean;
  /** Lists a folder. A missing one is empty. */
  list(directory: string): Deno.DirEntry[];
}

/** What a harness says about a child after its spawn. Each field that is present is logged. */
export interface ChildReport {
  /** The spawning tool call. Once a report has given both ids, later ones need only `agentId`. */
  callId?: string;
  agentId?: string;
  /** The model that the child really got. */
  model?: string;
  /** The child failed before its first output, and not for a rate limit, overload or overflow. */
  refused?: boolean;
  status?: ChildStatus;
  usage?: Usage[];
  verification?: Verification;
  /** The child's session, where it is not the payload's. */
  sessionId?: string;
}

/** What one payload says, in terms that no harness owns. */
export interface Activity {
  sessionId?: string;
  spawns?: Spawn[];
  children?: ChildReport[];
  /** The harness's own export of the session's models, which beats the user's list. */
  sessionList?: SessionList;
}

/** What the runner made of an {@linkcode Activity}. */
export interface Outcome {
  /** One for each spawn, in order. Apply a decision's `change` if it has one. */
  decisions: Decision[];
  /** One line for the user about a switch or a child's end. Absent in quiet mode. */
  notice?: string;
}

/** What every adapter's gathering finds. */
export interface Gathered {
  /** The project directory, if the payload names one. */
  cwd?: string;
  /** Other folders whose policies bind: the one that the run started in, and a worktree's main checkout. */
  roots?: string[];
}

/** What the runner has on record of a session, call or agent. */
export interface Recorded {
  /** When its first record was made, in milliseconds since the epoch. */
  since: number;
  /** Its last record is of a rewrite, so nothing has been heard of the child. */
  isAwaitingChild: boolean;
  /** The status last recorded, if any. */
  status?: ChildStatus;
  /** The counts of each usage record. */
  usage: TokenCounts[];
}

/**
 * Looks up an id as the harness spells it, and gives undefined for one with no recent record. With
 * `justNow` it looks only a little way back, which is quicker.
 */
export type Recall = (
  id: string,
  options?: { sessionId?: string; justNow?: boolean },
) => Promise<Recorded | undefined>;

/** What an adapter may consult once the sandbox is sealed. */
export interface Sources {
  env: Environment;
  state: State;
  /** Lets it report each thing once, though a harness tells of it twice. */
  recall: Recall;
}

/** One wire format: how a harness's payloads are read and answered. It holds no policy. */
export interface Wire<Input extends Gathered = Gathered> {
  capabilities: Capabilities;
  /** The answer that leaves a call alone. */
  unchanged: Reply;
  /** The same answer with a line for the user, where the harness can show one. */
  unchangedWith?(notice: string): Reply;
  /**
   * Validates a payload and loads or opens the files that it needs; the command hook runs it before
   * the seal, so it does nothing else. Returns undefined for a call that is not ours, and throws for
   * a malformed one.
   */
  gather(payload: unknown, outside: Outside): Input | undefined;
  /** Parses what was gathered. */
  interpret(input: Input, sources: Sources): Activity | Promise<Activity>;
  /** Encodes the answer, keeping every field of the call that no decision changes. */
  encode(input: Input, outcome: Outcome): Reply;
  /** Cuts a made-up task down to what a hook is shown of it, where that is not all. */
  visibleTask?(task: SampleTask, model: string): SampleTask;
  /** Makes the payload of a spawn under a given parent, for `try`, `doctor` and the benchmarks. */
  sample(spawn: SampleSpawn): Record<string, unknown>;
}

/** A made-up task. Its prompt is empty where the harness hides it. */
export interface SampleTask {
  prompt: string;
  description?: string;
  agentType?: string;
}

/** The parts of a made-up spawn. */
export interface SampleSpawn extends SampleTask {
  /** The model that the child would get. */
  model: string;
  cwd: string;
  sessionId: string;
  callId: string;
}
