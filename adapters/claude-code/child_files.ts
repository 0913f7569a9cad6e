import type { OpenFile } from "../../src/state/open_file.ts";
import type { Outside } from "../adapter.ts";

const META_SUFFIX = ".meta.json";
const RETRIES = 10;
const RETRY_MS = 25;

const withoutExtension = (transcript: string) => transcript.slice(0, -".jsonl".length);
const childFolder = (sessionTranscript: string) =>
  `${withoutExtension(sessionTranscript)}/subagents`;

/** Gives the path of a child's transcript, from that of its session. */
export function childTranscriptPath(sessionTranscript: string, agentId: string): string {
  return `${childFolder(sessionTranscript)}/agent-${agentId}.jsonl`;
}

/** Gives the path of the file that names a child's agent type and its spawning call. */
export function childMetaPath(childTranscript: string): string {
  return withoutExtension(childTranscript) + META_SUFFIX;
}

/** Finds the id of the child that a call started. */
export function findChildOfCall(
  sessionTranscript: string,
  { callId, outside }: { callId: string; outside: Outside },
): string | undefined {
  const folder = childFolder(sessionTranscript);
  return outside.list(folder)
    .find(({ name }) =>
      name.endsWith(META_SUFFIX) && outside.text(`${folder}/${name}`)?.includes(`"${callId}"`)
    )
    ?.name.slice("agent-".length, -META_SUFFIX.length);
}

/** Opens a child's transcript. One that ends at once may have none yet, and it cannot be opened later. */
export function openOnceWritten(path: string, outside: Outside): OpenFile | undefined {
  let file = outside.open(path);
  for (let retry = 0; !file && retry < RETRIES; retry++) {
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, RETRY_MS);
    file = outside.open(path);
  }
  return file;
}
