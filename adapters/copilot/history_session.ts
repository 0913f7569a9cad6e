import * as z from "zod/mini";
import { parseTime, type TranscriptReader } from "../../src/harness/history.ts";
import { RequestLog, type Requests } from "../../src/harness/history_requests.ts";
import { EVERY_LINE, type Transcript } from "../../src/harness/transcript.ts";
import { type CallerModel, modelIn } from "./caller_model.ts";
import { eventReader, requestIn, type SessionChild, sessionChildren } from "./transcript.ts";

/** Most of a file is messages and the output of tools, which are never decoded. */
const WANTED = /^[^,]*"(?:session\.|subagent\.|tool\.execution_start)/;

const readStart = eventReader(
  ["session.start"],
  () => z.object({ context: z.object({ cwd: z.string() }) }),
);

/** What one session's events show. */
export interface PastSession {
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

/** Reads one session's events. */
export const reader: TranscriptReader<PastSession> = {
  recognises: (head) => /"type": ?"session\.start"/.test(head),
  read: readSession,
};
