import { classify } from "../classify/classify.ts";
import type { Decision } from "../route/decision.ts";
import { route } from "../route/route.ts";
import type { Spawn } from "../route/spawn.ts";
import type { LoadedContext } from "./load_context.ts";

/** Classifies a spawn's task and routes it. Both runners, `try` and `replay` decide through this. */
export function decide(spawn: Spawn, context: LoadedContext): Decision {
  return route(spawn, classify(spawn.task, { profile: context.settings.profile }), context);
}
