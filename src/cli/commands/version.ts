import { print } from "../../terminal/print.ts";
import { VERSION } from "../../version.ts";
import { defineCommand } from "../command.ts";

/** `downshift version` */
export const command = defineCommand({
  help: `Usage: downshift version

Example:
  downshift version`,
  flags: {},
  access: { state: "none" },
  run: () => print(`downshift ${VERSION}`),
});
