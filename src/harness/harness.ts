import type { QuotaSnapshot } from "../core/route/quota.ts";
import type { StateFile } from "../store/state.ts";
import type { Environment } from "../system/environment.ts";
import type { HistoryFormat } from "./history.ts";
import type { Installer } from "./installer.ts";
import type { ReadRules, Workplace } from "./read_rules.ts";
import type { Capabilities, Outside, Wire } from "./wire.ts";

/** One coding agent. Its parts load on demand, which must happen before reading is narrowed. */
export interface Harness {
  capabilities: Capabilities;
  /** The command hook's format. The build looks for it in the adapter's `wire.ts`. */
  wire(): Promise<{ wire: Wire }>;
  /** Its plugin's format: `resident_wire.ts` or, without one, `wire.ts`. */
  residentWire?(): Promise<{ wire: Wire }>;
  installer(): Promise<{ installer: Installer }>;
  history?(): Promise<{ history: HistoryFormat }>;
  account?(): Promise<{ account: Account }>;
  /** The files that the agent may not read, for code search. It throws if it is in doubt. */
  readRules?(): Promise<{ readRules(place: Workplace): ReadRules }>;
  /** The agents that files define for a folder, against which `doctor` checks rules. */
  agentNames?(outside: Outside, cwd: string): Promise<string[]>;
  /** The command that prints its models, for the user to pipe in, and whether routing waits on that. */
  modelList?: { command: string; isNeeded?: boolean };
  /** Where it writes a child's tokens after its last hook has run, in a folder for each session. */
  lateReports?: {
    folder(env: Environment): string;
    payload(sessionId: string): Record<string, unknown>;
  };
}

/** Where some usage was read, and when. */
export interface UsageReading {
  path: string;
  observedAt: string;
  /** The ids of the models that the harness is known to offer. */
  models: string[];
}

/** What the commands can learn of a user's models and usage limits, outside a hook. */
export interface Account {
  /** The harness's own cache of its models: the files involved, and its path if it is in use. */
  modelsCache?: { files(env: Environment): string[]; path(env: Environment): string | undefined };
  /** Reads a list of models, if it is in the harness's own format. */
  parseModels?(text: string, path: string): string[] | undefined;
  /** Reads what its usage endpoint answers. Throws an `UnusableFile`. */
  parseUsage?(text: string, reading: UsageReading): QuotaSnapshot;
  /** Finds the newest limits in the end of a transcript. */
  usageInTranscript?(text: string): QuotaSnapshot | undefined;
  /** The files of the state directory that its adapter reads. */
  stateFiles?: StateFile[];
}
