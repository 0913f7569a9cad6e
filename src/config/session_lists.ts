import * as z from "zod/mini";
import { HARNESS_NAMES, type HarnessName } from "../catalog/harness_name.ts";
import type { SessionList } from "../route/context.ts";
import type { State } from "../state/state.ts";
import type { Settings } from "./settings.ts";

/** The lists that the user writes, least capable first. */
export const SESSION_MODELS_FILE = "session-models.json";

/** The lists that `models discover` writes. */
export const DISCOVERED_FILE = "discovered.json";

/** The content of {@linkcode SESSION_MODELS_FILE}: a list for each harness, and for single sessions. */
export type SessionModels = Partial<Record<HarnessName, string[]>> & {
  sessions?: Record<string, Record<string, string[]>>;
  explicit_upshift?: boolean;
};

/** The content of {@linkcode DISCOVERED_FILE}. */
export interface Discovered {
  version: 1;
  harnesses: Record<string, { discovered_at: string; models: string[] }>;
}

/** Reads the user's lists. Throws `UnusableFile` for a broken file. */
export function readSessionModels(state: State): SessionModels | undefined {
  return state.json(SESSION_MODELS_FILE, () => {
    const ids = z.array(z.string());
    const list = z.optional(ids);
    return z.looseObject({
      ...Object.fromEntries(HARNESS_NAMES.map((harness) => [harness, list])),
      sessions: z.optional(z.record(z.string(), z.record(z.string(), ids))),
      explicit_upshift: z.optional(z.boolean()),
    }) as z.ZodMiniType<SessionModels>;
  });
}

/** Reads the discovered lists. Throws `UnusableFile` for a broken file. */
export function readDiscovered(state: State): Discovered | undefined {
  return state.json(DISCOVERED_FILE, () =>
    z.object({
      version: z.literal(1),
      harnesses: z.record(
        z.string(),
        z.object({ discovered_at: z.string(), models: z.array(z.string()) }),
      ),
    }));
}

/** Picks the user's list for a session, or else for its harness. */
export function writtenList(
  lists: SessionModels | undefined,
  { harness, sessionId }: { harness: HarnessName; sessionId?: string },
): SessionList | undefined {
  const own = Object.entries(lists?.sessions?.[harness] ?? {}).find(([id]) => id === sessionId)
    ?.[1];
  const ids = own ?? lists?.[harness];
  return ids && { ids, ordered: true };
}

/** Gives a harness's discovered list. */
export function discoveredList(
  state: State,
  { harness, settings, now }: { harness: HarnessName; settings: Settings; now: number },
): SessionList | undefined {
  const entry = settings.discovery ? readDiscovered(state)?.harnesses[harness] : undefined;
  if (!entry) return undefined;
  const isFresh = settings.discoveryTtl === 0 ||
    now - Date.parse(entry.discovered_at) <= settings.discoveryTtl;
  return { ids: entry.models, ordered: false, expired: !isFresh };
}
