import type { Installer } from "../installer.ts";

// UNBUILT
export const installer: Installer = { commands: [], folders: () => [], files: () => [] };
