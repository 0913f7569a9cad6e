import type { Spawn } from "../core/route/spawn.ts";
import { findPolicyFiles } from "../store/settings/policy_file.ts";
import type { PolicyFile } from "../store/settings/policy_paths.ts";
import type { Environment } from "../system/environment.ts";
import { entryOf } from "../system/memo.ts";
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

/** Where a harness keeps its history, and how to read it. */
export interface HistoryFormat<Findings = unknown> {
  folders(env: Environment): string[];
  /** The files and folders that may hold the children of a transcript named by itself. */
  companions?(path: string): string[];
  /** Tells from its first bytes whether a transcript is this harness's. */
  recognises(head: string): boolean;
  /** Reads one transcript. It may run on another thread, so it returns plain data. */
  read(transcript: Transcript): Findings;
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

/** Loads the files around past spawns as they are today, once for each kind of spawn. */
export class ProjectFilesCache<Files> {
  readonly #loaded = new Map<string, ProjectFiles<Files>>();

  constructor(readonly env: Environment) {}

  /** `kind` holds the project's folder and all else on which `load` depends. */
  get(
    kind: { project?: string; [detail: string]: unknown },
    load: (outside: Outside) => Files,
  ): ProjectFiles<Files> {
    return entryOf(this.#loaded, JSON.stringify(kind), () => {
      const outside = new OutsideFiles(this.env);
      try {
        const files = load(outside);
        // A command that wants only the tasks' titles is sealed off from their projects.
        const mayRead = !isNarrowed("read");
        const incomplete = !mayRead || outside.problems.length > 0;
        return {
          files,
          policyFiles: mayRead ? findPolicyFiles(kind.project || Deno.cwd()) : [],
          incomplete,
        };
      } finally {
        outside.close();
      }
    });
  }
}
