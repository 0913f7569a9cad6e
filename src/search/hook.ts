import * as z from "zod/mini";
import type { Harness } from "../harness/harness.ts";
import { locateState } from "../store/locations.ts";
import { appendFailure, appendRecords } from "../store/log/append.ts";
import { State } from "../store/state.ts";
import { processEnvironment as env } from "../system/environment.ts";
import { writeAll } from "../system/files.ts";
import { coded, errorCode } from "../system/hook_error.ts";
import { readPayload } from "../system/payload.ts";
import { narrow } from "../system/seal.ts";
import { SEARCH_LOG, type SearchEvent } from "./event.ts";
import { findProject, readConfig } from "./project.ts";
import { findOrphans, Store } from "./store.ts";

/** The harnesses whose prompts can be given context, each with the way to its read rules. */
export type SearchHarnesses = Record<string, NonNullable<Harness["readRules"]>>;

/** Indexing stops this long after the process starts, which leaves the rest of 2.5 s to answer in. */
const INDEXING_MS = 1500;
const LOG_WAIT_MS = 200;

interface Answer {
  context?: string;
  /** The full paths of the block's files, for a plugin that asked. */
  files?: string[];
  record: Omit<SearchEvent, "timestamp" | "harness" | "latency_ms">;
}

function parsePrompt(payload: unknown) {
  const text = z.nullish(z.string());
  const schema = z.object({
    prompt: z.string(),
    cwd: text,
    session_id: text,
    agent_id: text,
    // Only our plugins send these.
    project_dir: text,
    read_rules: z.optional(z.unknown()),
    list_files: z.optional(z.boolean()),
  });
  return coded("INVALID_EVENT", () => schema.parse(payload));
}

function loadEngine() {
  // `ignore` looks at `process` as it loads, which would start the Node layer: 15 ms on every prompt.
  Reflect.deleteProperty(globalThis, "process");
  return import("./engine.ts");
}

/** Returns undefined where search does not apply, so that nothing is logged. */
async function answer(
  harness: string,
  { state, harnesses }: { state: State; harnesses: SearchHarnesses },
): Promise<Answer | undefined> {
  const { directory } = state.locations;
  narrow("write", [directory]);
  const payload = parsePrompt(await readPayload());
  const { prompt, cwd, session_id: session, agent_id: child } = payload;
  const isLeftToModule = harness === "claude-code" && session &&
    session === env("DOWNSHIFT_MODULE_SESSION");
  if (child || isLeftToModule) return undefined;
  const project = coded("INVALID_EVENT", () => findProject(cwd || Deno.cwd(), env));
  const config = readConfig(project);
  for (const folder of findOrphans(state, { outdated: !!config })) state.remove(folder);
  if (!config) return undefined;
  const store = await Store.open(state, project.root);
  store.claim();

  const { gatherExclusions, refresh, search } = await loadEngine();
  const readers = [(await harnesses[harness]!()).readRules];
  let exclusions;
  try {
    const { project_dir: start, read_rules: sent } = payload;
    exclusions = gatherExclusions(project, { env, readers, start: start ?? undefined, sent });
  } catch {
    return { record: { outcome: "error", cause: "UNREADABLE_RULES" } };
  }
  narrow("read", [project.root, directory]);

  const { block, abstention, index } = search(prompt, {
    loadIndex: () =>
      refresh(project.root, { store, exclusions, isLate: () => performance.now() > INDEXING_MS }),
    budget: config.budget,
    cwd: project.cwd,
  });
  const counts = { indexed_files: index?.documents.length, reread_files: index?.reread };
  if (!block) return { record: { outcome: "abstained", cause: abstention, ...counts } };
  const sizes = { files: block.paths.length, bytes: block.bytes, ...counts };
  const files = payload.list_files
    ? block.paths.map((path) => `${project.root}/${path}`)
    : undefined;
  return config.mode === "active"
    ? { context: block.text, files, record: { outcome: "injected", ...sizes } }
    : { record: { outcome: "observed", ...sizes } };
}

async function respond(harness: string, harnesses: SearchHarnesses): Promise<Answer | undefined> {
  const state = new State(locateState(env));
  const result = await answer(harness, { state, harnesses }).catch((error): Answer => (
    { record: { outcome: "error", cause: errorCode(error) } }
  ));
  if (!result) return undefined;
  const event: SearchEvent = {
    timestamp: new Date().toISOString(),
    harness,
    ...result.record,
    latency_ms: Math.round(performance.now()),
  };
  const signal = AbortSignal.timeout(LOG_WAIT_MS);
  await appendRecords(state, [event], { name: SEARCH_LOG, signal, logMaxMb: 5, logMaxBackups: 2 })
    .catch(() => event.outcome === "error" ? appendFailure(state, event, SEARCH_LOG) : undefined);
  return result;
}

/** Answers the one prompt on standard input, and exits. Any failure leaves the prompt as it is. */
export async function runSearchHook(harness: string, harnesses: SearchHarnesses): Promise<never> {
  const names = Object.keys(harnesses);
  try {
    const isKnown = names.includes(harness);
    if (!isKnown) {
      writeAll(Deno.stderr, `downshift: dci hook takes one of: ${names.join(", ")}\n`);
    }
    const result = isKnown ? await respond(harness, harnesses).catch(() => undefined) : undefined;
    const additionalContext = result?.context;
    const hookSpecificOutput = additionalContext &&
      { hookEventName: "UserPromptSubmit", additionalContext };
    writeAll(Deno.stdout, `${JSON.stringify({ hookSpecificOutput, files: result?.files })}\n`);
  } finally {
    // Exit code 2 would block the prompt, and a read of stdin may still be pending.
    Deno.exit(0);
  }
}
