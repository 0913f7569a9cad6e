import { downshiftProcess, type Installation } from "./downshift_process.ts";
import { createHooks } from "./hooks.ts";
import type { Hooks, Host } from "./host.ts";

declare const DOWNSHIFT_INSTALLATION: Installation;

const LOADED = Symbol.for("downshift.loaded");

/** The plugin, as OpenCode loads it. */
export default {
  id: "downshift",
  server(host: Host): Promise<Partial<Hooks>> {
    // OpenCode loads a project's copy as well as the user's, and one spawn must get one decision.
    if (LOADED in host.client) return Promise.resolve({});
    Object.assign(host.client, { [LOADED]: true });
    const options = { ...DOWNSHIFT_INSTALLATION, cwd: host.directory };
    return Promise.resolve(createHooks(host, (args) => downshiftProcess(args, options)));
  },
};
