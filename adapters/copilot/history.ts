import * as z from "zod/mini";
import {
  type HistoryFormat,
  parseTime,
  type Past,
  ProjectFilesCache,
} from "../../src/harness/history.ts";
import { RequestLog, type Requests } from "../../src/harness/history_requests.ts";
import { EVERY_LINE, type Transcript } from "../../src/harness/transcript.ts";
import { type Environment, homeDirectory } from "../../src/system/environment.ts";
import { type CallerModel, modelIn } from "./caller_model.ts";
import { capabilities, sessionsFolder } from "./capabilities.ts";
import { gatherSpawnFiles, spawnFacts, type SpawnFiles } from "./facts.ts";
import { eventReader, requestIn, type SessionChild, sessionChildren } from "./transcript.ts";

/** Most of a file is messages and the output of tools, which are never decoded. */
const WANTED = /^[^,]*"(?:session\.|subagent\.|tool\.execution_start)/;

const readStart = eventReader(
  ["session.start"],
  () => z.object({ context: z.object({ cwd: z.string() }) }),
);

/** What one session's events show. */
interface PastSession {
  cwd?: string;
  requests: Requests;
  children: (SessionChild & { caller?: CallerModel })[];
}

function readSession(transcript: Transcript): PastSession {
  const log = new RequestLog();
  const models = new Map<string | undefined, CallerModel>();
  const modelsAtStart = new Map<string, typeof models>();
  let cwd: string | undefined;

  function* lines() {
    for (const { raw, text } of transcript.lines(() => EVERY_LINE)) {
      if (!WANTED.test(raw)) continue;
      const line = text();
      cwd ??= readStart(line)?.data.context.cwd;
      const request = requestIn(line);
      const { agentId, timestamp } = request ?? {};
      const model = modelIn(line, agentId);
      if (agentId && !modelsAtStart.has(agentId)) modelsAtStart.set(agentId, new Map(models));
      if (model) models.set(agentId, model);
      if (request && !agentId) {
        log.add(request.usage, { id: timestamp, time: parseTime(timestamp), isAside: !model });
      }
      yield line;
    }
  }

  const children = sessionChildren(lines()).map((child) => {
    const caller = (modelsAtStart.get(child.agentId) ?? models).get(child.callerId);
    return { ...child, caller };
  });
  return { cwd, requests: log.pack(), children };
}

async function collect(sessions: PastSession[], env: Environment): Promise<Past> {
  const cache = new ProjectFilesCache<SpawnFiles>(env);
  const past: Past = { delegations: [], threads: sessions.map(({ requests }) => ({ requests })) };
  const seen = new Set<string>();
  for (const { cwd, children } of sessions) {
    for (const { agentId, call, caller, startedAt, model, usage } of children) {
      // A forked session repeats its parent's children.
      if (seen.has(agentId)) continue;
      seen.add(agentId);
      const agentType = call.agent_type ?? undefined;
      const { files, policyFiles, incomplete } = cache.get(
        { project: cwd, agentType },
        (outside) => gatherSpawnFiles(call, { outside, cwd }),
      );
      const facts = await spawnFacts(call, { ...files, env, caller });
      past.delegations.push({
        capabilities,
        time: startedAt || undefined,
        project: cwd,
        policyFiles,
        spawn: {
          task: { prompt: call.prompt, description: call.description ?? undefined, agentType },
          facts: { ...facts, incomplete: incomplete || facts.incomplete },
        },
        resolvedModel: model,
        usage,
      });
    }
  }
  return past;
}

/** Copilot CLI's history: a file of events for each session, with its children among them. */
export const history: HistoryFormat<PastSession> = {
  folders: (env) => env("COPILOT_HOME") || homeDirectory(env) ? [sessionsFolder(env)] : [],
  recognises: (head) => /"type": ?"session\.start"/.test(head),
  read: readSession,
  collect,
  levers: { mainModel: (model) => `/model ${model}` },
};
