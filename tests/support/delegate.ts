import { wire } from "../../adapters/claude-code/wire.ts";

/** Sends a task through the Claude Code hook under Opus. Returns its record and printed id. */
export async function delegate(scratch, task, { env } = {}) {
  const callId = crypto.randomUUID();
  const model = wire.capabilities.frontierModel;
  const stdin = wire.sample({ ...task, model, cwd: scratch.project, sessionId: "team", callId });
  const { stderr } = await scratch.run(["claude-code"], { stdin, env });
  const id = stderr.match(/feedback id (\w+)/)?.[1];
  return { id, ...scratch.events().find(({ correlation_id }) => correlation_id.startsWith(id)) };
}
