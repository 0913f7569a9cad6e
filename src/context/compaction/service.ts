import type { State } from "../../state/state.ts";

// UNBUILT. Request: { service: "compact", command: string, output: string, failed: boolean }
export function compactService(_request: unknown, _state: State): Promise<{ output?: string }> {
  return Promise.resolve({});
}
