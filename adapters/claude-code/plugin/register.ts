import { afterBash } from "./bash.ts";
import { reportEnd, reportOwnEnd } from "./children.ts";
import { withCodeContext } from "./code_search.ts";
import { policyFiles } from "./files.ts";
import type {
  AppendInput,
  BashInput,
  BashResult,
  On,
  PromptInput,
  SkillInput,
  TeammateIdle,
  TurnEnd,
  TurnStart,
} from "./host.ts";
import { drain } from "./resident.ts";
import { claimSession, noteSessionEnd, noteSessionStart, releaseSession } from "./session.ts";
import { adoptSkillFork, noteSkill } from "./skills.ts";
import { namedEfforts, routeSpawn } from "./spawn.ts";
import { showStatus } from "./status.ts";
import { noteError, runStep } from "./step.ts";

type Passed = Promise<unknown>;

const ignore = () => {};

/** The plugin module's entry point. It forwards to the resident process and decides nothing. */
export function register(on: On): void {
  on<PromptInput, Passed>("prompt.submit", async ($, prompt, next) => {
    await claimSession($).catch(ignore);
    return next(await withCodeContext($, prompt).catch(() => prompt));
  });
  on<SkillInput, Promise<{ text: string }>>("skill.prompt", async (_$, skill, next) => {
    const used = await next(skill);
    noteSkill({ ...skill, text: used.text });
    return used;
  });
  on<TurnStart, Passed>("turn.start", async ($, turn, next) => {
    if (turn.agentId) {
      await adoptSkillFork($, turn).catch(ignore);
      return next(turn);
    }
    // Not every turn starts with a prompt.
    await Promise.allSettled([
      claimSession($),
      noteSessionStart($),
      policyFiles($, { isStale: true }),
    ]);
    return next(turn);
  });
  on<{ reason: string }, Passed>("session.end", async ($, end, next) => {
    noteSessionEnd();
    if (end.reason === "unload") await releaseSession($).catch(ignore);
    await drain();
    return next(end);
  });

  on<{ tool_use_id: string; effort?: string }, Passed>(
    "tool.run",
    { tool: "Agent" },
    (_$, call, next) => {
      namedEfforts.set(call.tool_use_id, call.effort);
      return next(call).finally(() => namedEfforts.delete(call.tool_use_id));
    },
  );
  on("agent.spawn", routeSpawn);
  on("turn.step", runStep);
  on<AppendInput, Passed>(
    "session.append",
    { origin: { model: "<synthetic>" } },
    (_$, row, next) => {
      noteError(row);
      return next(row);
    },
  );
  on<TurnEnd, Passed>("turn.complete", async ($, end, next) => {
    await (end.agentId ? reportEnd($, end).catch(ignore) : drain());
    return next(end);
  });
  on<TeammateIdle, Passed>("classic.TeammateIdle", async ($, idle, next) => {
    await reportOwnEnd($, idle).catch(ignore);
    return next(idle);
  });

  on<BashInput, Promise<BashResult>>("tool.run", { tool: "Bash" }, async ($, call, next) => {
    const ran = await next(call);
    return afterBash($, call, ran).catch(() => ran);
  });
  on("command.run", { command: "downshift:status" }, showStatus);
}
