import { loadHistoryFormats } from "../../adapters/mod.ts";
import { findTranscripts, type TranscriptFile } from "../harness/find_transcripts.ts";
import type { Delegation, HistoryFormat } from "../harness/history.ts";
import { type Title, titleOf } from "../harness/task_title.ts";
import { Transcript } from "../harness/transcript.ts";
import { hashId } from "../store/hash_id.ts";
import { markTask, promptMark, sketchTask } from "../store/log/task_sketch.ts";
import type { Environment } from "../system/environment.ts";
import { entryOf } from "../system/memo.ts";
import type { LoggedSpawn } from "./logged_spawn.ts";

/** A call is written down a little before its hook runs, or a little after. */
const [WRITTEN_BEFORE_MS, WRITTEN_AFTER_MS] = [3_600_000, 30_000];
/** How much is read of the transcripts that are not named for a session. */
const MOST_UNNAMED_BYTES = 64 * 1024 * 1024;
/** Some providers number their calls from one in each session, so a shorter id may be another's. */
const SHORTEST_UNIQUE_ID = 16;
const UUID = /[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}/gi;

/** Lists what in a path may be a session's id. */
function idsIn(path: string): string[] {
  return [...path.replace(/\.jsonl$/i, "").split(/[\\/]/), ...path.match(UUID) ?? []];
}

/** Lists the hashes by which the log may know a call. Those of its task need its session's raw id. */
async function keysOf(
  { spawn: { callId, task } }: Delegation,
  session?: string,
): Promise<string[]> {
  if (!session) return callId && callId.length >= SHORTEST_UNIQUE_ID ? [await hashId(callId)] : [];
  const marks = markTask(task, session);
  const ofCall = callId ? [await hashId(callId)] : [];
  return [...ofCall, marks, promptMark(marks) ?? marks, sketchTask(task, session)];
}

/** Finds spawns' titles in the harnesses' own transcripts, since the log holds none. */
export class Titles {
  readonly #titles = new Map<LoggedSpawn, Title | undefined>();
  readonly #hashes = new Map<string, Promise<string>>();
  readonly #read = new Map<string, { size: number; findings: unknown }>();

  private constructor(
    private readonly formats: Map<string, HistoryFormat>,
    private readonly env: Environment,
  ) {}

  /** Loads the harnesses' readers, which must happen before reading is narrowed. */
  static async load(env: Environment): Promise<Titles> {
    return new Titles(await loadHistoryFormats(), env);
  }

  /** The places that it reads. */
  get folders(): string[] {
    return [...this.formats.values()].flatMap((format) => format.folders(this.env));
  }

  /** Gives a spawn's title, if it has been found. */
  of(spawn: LoggedSpawn): Title | undefined {
    return this.#titles.get(spawn);
  }

  /** Looks for the titles that are still missing. A transcript that cannot be read gives none. */
  async lookUp(spawns: LoggedSpawn[]): Promise<void> {
    const wanted = spawns.filter((spawn) =>
      !this.#titles.has(spawn) ||
      (!this.of(spawn) && Math.abs(Date.now() - spawn.at) < WRITTEN_AFTER_MS)
    );
    for (const spawn of wanted) this.#titles.set(spawn, undefined);
    for (const [harness, own] of Map.groupBy(wanted, ({ decision }) => decision.harness)) {
      const format = this.formats.get(harness);
      if (format) await this.#lookIn(format, own).catch(() => {});
    }
  }

  async #lookIn(format: HistoryFormat, spawns: LoggedSpawn[]): Promise<void> {
    const since = Math.min(...spawns.map(({ at }) => at)) - WRITTEN_BEFORE_MS;
    const { files } = findTranscripts(format.folders(this.env), { since });
    const bySession = Map.groupBy(spawns, ({ run }) => run.id);
    const unnamed = new Set(files);
    for (const id of new Set(files.flatMap(({ path }) => idsIn(path)))) {
      const own = bySession.get(await entryOf(this.#hashes, id, () => hashId(id)));
      if (!own) continue;
      const named = files.filter(({ path }) => idsIn(path).includes(id));
      for (const file of named) unnamed.delete(file);
      await this.#match(own, { delegations: await this.#callsIn(named, format), session: id });
    }
    // A child's own calls may be in a file of its own, and a database holds every session.
    const missing = spawns.filter((spawn) => !this.of(spawn));
    let bytes = 0;
    const rest = [...unnamed].sort((a, b) => a.size - b.size)
      .filter(({ path, size }) => path.endsWith(".db") || (bytes += size) <= MOST_UNNAMED_BYTES);
    if (missing.length === 0 || rest.length === 0) return;
    await this.#match(missing, { delegations: await this.#callsIn(rest, format) });
  }

  async #callsIn(files: TranscriptFile[], format: HistoryFormat): Promise<Delegation[]> {
    const findings = files.flatMap(({ path, size }) => {
      try {
        if (this.#read.get(path)?.size !== size) {
          this.#read.set(path, { size, findings: format.read(new Transcript(path)) });
        }
        return [this.#read.get(path)!.findings];
      } catch {
        return [];
      }
    });
    return (await format.collect(findings, this.env)).delegations;
  }

  async #match(
    spawns: LoggedSpawn[],
    { delegations, session }: { delegations: Delegation[]; session?: string },
  ): Promise<void> {
    const byKey = new Map<string | undefined, Title | undefined>();
    for (const delegation of delegations) {
      const title = titleOf(delegation.spawn.task);
      for (const key of await keysOf(delegation, session)) {
        // No title is better than a sibling's.
        const isShared = byKey.has(key) && byKey.get(key)?.description !== title.description;
        byKey.set(key, isShared ? undefined : title);
      }
    }
    for (const spawn of spawns) {
      const { call, marks, sketch } = spawn.decision;
      const keys = [call, ...marks ? [marks, promptMark(marks)] : [sketch]];
      this.#titles.set(spawn, this.of(spawn) ?? keys.map((key) => byKey.get(key)).find(Boolean));
    }
  }
}
