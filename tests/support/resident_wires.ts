import { WIRES } from "../../adapters/wires.ts";

/** The formats that plugins speak to the resident process. */
export const RESIDENT_WIRES = {
  "claude-code": () => import("../../adapters/claude-code/resident_wire.ts"),
  "opencode": WIRES.opencode,
};
