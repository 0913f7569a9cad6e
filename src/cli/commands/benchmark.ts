import { defineCommand } from "../command.ts";

// UNBUILT
export const command = defineCommand({
  help: "",
  flags: {},
  access: { state: "none" },
  run: () => 1,
});
