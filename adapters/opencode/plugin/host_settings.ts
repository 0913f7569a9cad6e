import type { Client, Definition, Provider } from "./host.ts";

/** The providers and agents that OpenCode has. */
export interface HostSettings {
  providers: Provider[];
  agents: Definition[];
}

/** Asks OpenCode for its settings. If it does not answer there are none, so every spawn is held. */
export async function hostSettings(client: Client): Promise<HostSettings> {
  try {
    const [inventory, agents] = await Promise.all([client.config.providers(), client.app.agents()]);
    return { providers: inventory.data?.providers ?? [], agents: agents.data ?? [] };
  } catch {
    return { providers: [], agents: [] };
  }
}
