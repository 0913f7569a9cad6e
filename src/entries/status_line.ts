// Claude Code runs this at every redraw, so it loads none of the rest of the CLI.
import { statusLine } from "../commands/quota/status_line.ts";
import { locateState, stateGrants } from "../store/locations.ts";
import { State } from "../store/state.ts";
import { processEnvironment as env } from "../system/environment.ts";
import { seal } from "../system/seal.ts";
import { print } from "../system/terminal/output.ts";

function sealedState(): State | undefined {
  try {
    const locations = locateState(env);
    seal(stateGrants(locations));
    return new State(locations);
  } catch {
    // A status line has no place for an error, as when there is no home.
    return undefined;
  }
}

print(await statusLine(sealedState()));
Deno.exit(0);
