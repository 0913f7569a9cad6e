import type { Host } from "./host.ts";
import { startResident } from "./resident.ts";

// One variable settles who handles a session. The command hooks read it too, so that exactly one
// side acts, even across `/clear` or a reload of this module.

/** Takes the session over from the command hooks, if the resident process can be started. */
export async function claimSession($: Host): Promise<void> {
  const sessionId = await startResident($) ? await $.session.id() : undefined;
  await $.env.set("DOWNSHIFT_MODULE_SESSION", sessionId);
}

/** Hands the session back to the command hooks. */
export async function releaseSession($: Host): Promise<void> {
  await $.env.set("DOWNSHIFT_MODULE_SESSION", undefined);
}

/** Gives the session's id if this module handles the session. */
export async function claimedSession($: Host): Promise<string | undefined> {
  const [claimed, id] = await Promise.all([$.env.get("DOWNSHIFT_MODULE_SESSION"), $.session.id()]);
  return claimed === id ? id : undefined;
}
