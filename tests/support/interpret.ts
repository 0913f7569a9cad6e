import { OutsideFiles } from "../../src/hook/outside_files.ts";

/** Has a wire gather and interpret a payload in this process. Gives undefined if it is not its own. */
export async function interpret(wire, { scratch, payload }) {
  const outside = new OutsideFiles(scratch.getEnv);
  try {
    const input = wire.gather(payload, outside);
    return input && await wire.interpret(input, { env: scratch.getEnv, state: scratch.state });
  } finally {
    outside.close();
  }
}
