import type { Spawn } from "../core/route/spawn.ts";
import { findPolicyFiles } from "../store/settings/policy_file.ts";
import type { PolicyFile } from "../store/settings/policy_paths.ts";
import type { Environment } from "../system/environment.ts";
import { isMissing } from "../system/files.ts";
import { entryOf } from "../system/memo.ts";
import { parentPath } from "../system/path.ts";
import { isNarrowed } from "../system/seal.ts";
import type { Requests } from "./history_requests.ts";
import { OutsideFiles } from "./outside_files.ts";
import type { Transcript } from "./transcript.ts";
import { totalTokens, type Usage } from "./usage.ts";
import type { Capabilities, Outside } from "./wire.ts";

/** One hand-off in a harness's history, with what its child then did. */
export interface Delegation {
  capabilities: Capabilities;
  /** When the call was made, in milliseconds since the epoch. */
  time?: number;
  /** Names its agent run, and tells when its child last worked, where the history shows them. */
  session?: string;
  endedAt?: number;
  /** The project's folder. */
  project?: string;
  policyFiles?: PolicyFile[];
  /** The spawn as a hook would see it under today's settings. */
  spawn: Spawn;
  /** The model that the harness recorded for the child, apart from its usage. */
  resolvedModel?: string;
  /** The child's own tokens. Empty if they were not observed. */
  usage: Usage[];
  /** The harness's own setting for all children would choose this one's model. */
  followsDefault?: boolean;
}

/** A main conversation, or a child that no known hand-off started, such as a warm-up. */
export interface Thread {
  requests: Requests;
  isChild?: boolean;
}

/** All that a harness's history holds. No child is both a delegation and a thread. */
export interface Past {
  /** Each once, however many transcripts repeat it. */
  delegations: Delegation[];
  /** A resumed conversation may repeat the requests of another. */
  threads: Thread[];
  /** Why each file that was left out could not be read. */
  problems?: string[];
}

/** The harness's own settings that cut usage. */
export interface Levers {
  /** Says how to run the main conversation on a model. */
  mainModel(model: string): string;
  /** Says how to put all children on a model. */
  childModel?(model: string): string;
  /** Set where `setup --compact-at` works. */
  compaction?: {
    /** The window today, with nothing set, for a model that takes so many tokens. */
    usualWindow(modelWindow: number | undefined): number;
    /** Compaction starts this far below the window. */
    margin: number;
    /** A context larger than this is compacted just before its hour in the cache runs out. */
    idleAbove?: number;
  };
}

/** The part of a history format that each thread loads. */
export interface TranscriptReader<Findings = unknown> {
  /** Tells from its first bytes whether a transcript is this harness's. */
  recognises(head: string): boolean;
  /** Reads one transcript. It may run on another thread, so it returns plain data. */
  read(transcript: Transcript): Findings;
}

/** Where a harness keeps its history, and how to read it. */
export interface HistoryFormat<Findings = unknown> extends TranscriptReader<Findings> {
  folders(env: Environment): string[];
  /** The files and folders that may hold the children of a transcript named by itself. */
  companions?(path: string): string[];
  /** Joins what all of its transcripts show. */
  collect(findings: Findings[], env: Environment): Past | Promise<Past>;
  levers: Levers;
}

/** Reads a transcript's timestamp, if it has a valid one. */
export function parseTime(timestamp: string | null | undefined): number | undefined {
  return Date.parse(timestamp ?? "") || undefined;
}

/** Orders by time, oldest first. What has no time comes before all else. */
export function byTime(a: { time?: number }, b: { time?: number }): number {
  return (a.time ?? 0) - (b.time ?? 0);
}

/** Adds up every kind of token, on every model. */
export function tokenTotal(usage: Usage[]): number {
  return usage.reduce((sum, one) => sum + totalTokens(one), 0);
}

/** What a hook would load for one kind of spawn in one project. */
export interface ProjectFiles<Files> {
  files: Files;
  policyFiles: PolicyFile[];
  /** One of the files exists but could not be read. */
  incomplete: boolean;
}

/** Reads each file once. Many of a history's folders are gone, and a failed call is slow. */
class RememberedFiles extends OutsideFiles {
  constructor(env: Environment, private readonly known: Map<string, Answer>) {
    super(env);
  }

  #once<Value>(kind: string, path: string, read: () => Value): Value | undefined {
    const { value, problems } = entryOf(this.known, `${kind} ${path}`, () => {
      const before = this.problems.length;
      const value = this.#isGone(parentPath(path)) ? undefined : read();
      return { value, problems: this.problems.splice(before) };
    });
    this.problems.push(...problems);
    return value as Value | undefined;
  }

  #isGone(folder: string | undefined): boolean {
    // The start of a Windows share's path is no folder, so only POSIX paths are walked.
    return folder !== undefined && /^\/[^/]/.test(folder) && !this.#once("exists", folder, () => {
      try {
        return Boolean(Deno.statSync(folder));
      } catch (error) {
        return !isMissing(error);
      }
    });
  }

  override text(path: string, limit?: number): string | undefined {
    return this.#once(`text ${limit}`, path, () => super.text(path, limit));
  }

  override isFile(path: string): boolean {
    return this.#once("file", path, () => super.isFile(path)) ?? false;
  }

  override list(folder: string): Deno.DirEntry[] {
    return [...this.#once("list", folder, () => super.list(folder)) ?? []];
  }
}

/** What was found at a path, and why it could not be read. */
interface Answer {
  value: unknown;
  problems: string[];
}

/** Loads the files around past spawns as they are today, once for each kind of spawn. */
export class ProjectFilesCache<Files> {
  readonly #loaded = new Map<string, ProjectFiles<Files>>();
  readonly #policies = new Map<string, PolicyFile[]>();
  readonly #known = new Map<string, Answer>();

  constructor(readonly env: Environment) {}

  /** `kind` holds the project's folder and all else on which `load` depends. */
  get(
    kind: { project?: string; [detail: string]: unknown },
    load: (outside: Outside) => Files,
  ): ProjectFiles<Files> {
    return entryOf(this.#loaded, JSON.stringify(kind), () => {
      const outside = new RememberedFiles(this.env, this.#known);
      try {
        const files = load(outside);
        // A command that wants only the tasks' titles is sealed off from their projects.
        if (isNarrowed("read")) return { files, policyFiles: [], incomplete: true };
        const project = kind.project || Deno.cwd();
        const policyFiles = entryOf(this.#policies, project, () => findPolicyFiles(project));
        return { files, policyFiles, incomplete: outside.problems.length > 0 };
      } finally {
        outside.close();
      }
    });
  }
}
