import * as z from "zod/mini";
import { HARNESS_NAMES, type HarnessName } from "../../core/catalog/catalog.ts";
import type { SessionList } from "../../core/route/context.ts";
import { type State, type StateFile, stateFile } from "../state.ts";
import type { Settings } from "./settings.ts";

/** The content of {@linkcode SESSION_MODELS_FILE}: a list for each harness, and for single sessions. */
export type SessionModels = {
  [harness: string]: unknown;
  sessions?: Record<string, Record<string, string[]>>;
  explicit_upshift?: boolean;
};

/** The content of {@linkcode DISCOVERED_FILE}. */
export interface Discovered {
  version: 1;
  harnesses: Record<string, { discovered_at: string; models: string[] }>;
}

/** The lists that the user writes, least capable first. */
export const SESSION_MODELS_FILE: StateFile<SessionModels> = stateFile({
  name: "session-models.json",
  schema() {
    const ids = z.array(z.string());
    return z.looseObject({
      ...Object.fromEntries(HARNESS_NAMES.map((harness) => [harness, z.optional(ids)])),
      sessions: z.optional(z.record(z.string(), z.record(z.string(), ids))),
      explicit_upshift: z.optional(z.boolean()),
    }) as z.ZodMiniType<SessionModels>;
  },
});

/** The lists that `models discover` writes. */
export const DISCOVERED_FILE: StateFile<Discovered> = stateFile({
  name: "discovered.json",
  fix: "Run `downshift models discover` again.",
  schema: () =>
    z.object({
      version: z.literal(1),
      harnesses: z.record(
        z.string(),
        z.object({ discovered_at: z.string(), models: z.array(z.string()) }),
      ),
    }),
});

/** Picks the user's list for a session, or else for its harness. */
export function writtenList(
  lists: SessionModels | undefined,
  { harness, sessionId }: { harness: HarnessName; sessionId?: string },
): SessionList | undefined {
  const own = Object.entries(lists?.sessions?.[harness] ?? {}).find(([id]) => id === sessionId)
    ?.[1];
  const ids = own ?? lists?.[harness] as string[] | undefined;
  return ids && { ids, ordered: true };
}

/** Gives a harness's discovered list. */
export function discoveredList(
  state: State,
  { harness, settings, now }: { harness: HarnessName; settings: Settings; now: number },
): SessionList | undefined {
  const entry = settings.discovery ? state.read(DISCOVERED_FILE)?.harnesses[harness] : undefined;
  if (!entry) return undefined;
  const isFresh = settings.discoveryTtl === 0 ||
    now - Date.parse(entry.discovered_at) <= settings.discoveryTtl;
  return { ids: entry.models, ordered: false, expired: !isFresh };
}
