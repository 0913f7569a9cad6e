import type { ModuleReply } from "../module_messages.ts";
import type { Host } from "./host.ts";

/** Drops our name from the start of a message, since Claude Code puts the plugin's there. */
export function withoutName(message: string): string {
  return message.replace(/^downshift: /, "");
}

/** Shows the user a line that the model never sees. */
export function showNotice($: Host, { notice }: ModuleReply): void {
  if (notice) $.ui.log(withoutName(notice));
}
