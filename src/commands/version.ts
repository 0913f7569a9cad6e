import { print } from "../system/terminal/output.ts";
import { VERSION } from "../system/version.ts";
import { defineCommand } from "./shared/command.ts";

/** `downshift version` */
export const command = defineCommand({
  help: `Usage: downshift version

Example:
  downshift version`,
  flags: {},
  access: { state: "none" },
  run: () => print(`downshift ${VERSION}`),
});
