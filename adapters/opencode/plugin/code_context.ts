import { withDeadline } from "../../../src/system/deadline.ts";
import { type Connect, ResidentClient } from "../../shared/resident_client.ts";
import type { Client, Part, Prompt } from "./host.ts";
import { usesCodeSearch } from "./project_files.ts";
import { textOf } from "./spawn_request.ts";

/** A little over the search's own limit. */
const DEADLINE_MS = 3000;

interface SearchAnswer {
  hookSpecificOutput?: { additionalContext?: string };
}

/** Searches the project for a user's prompt, if it has turned that on, and gives the part to add. */
export async function codeContext(
  { message, parts }: Prompt,
  { cwd, connect, client }: { cwd: string; connect: Connect; client: Client },
): Promise<Part | undefined> {
  const prompt = textOf(parts);
  if (!prompt || !usesCodeSearch(cwd)) return undefined;
  const agents = await withDeadline(client.app.agents(), AbortSignal.timeout(DEADLINE_MS)).catch(
    () => {},
  );
  // Null tells the search that the agent's rules are unknown, so it adds nothing and logs why.
  const rules = agents?.data?.find(({ name }) => name === message.agent)?.permission ?? null;
  const search = new ResidentClient(connect, { deadlineMs: DEADLINE_MS });
  const answer = search.ask<SearchAnswer>({
    prompt,
    cwd,
    session_id: message.sessionID,
    read_rules: rules,
  });
  await search.close();
  const text = (await answer)?.hookSpecificOutput?.additionalContext;
  if (!text) return undefined;
  return {
    // Parts are ordered by id, and this one goes last.
    id: `${parts.at(-1)?.id}z`,
    sessionID: message.sessionID,
    messageID: message.id,
    type: "text",
    synthetic: true,
    text,
  };
}
