import { OutsideFiles } from "../../src/harness/outside_files.ts";
import { recallFrom } from "../../src/hook/recall.ts";

/** Has a wire gather and interpret a payload in this process. Gives undefined if it is not its own. */
export async function interpret(wire, { scratch, payload }) {
  const outside = new OutsideFiles(scratch.getEnv);
  try {
    const input = wire.gather(payload, outside);
    return input &&
      await wire.interpret(input, {
        env: scratch.getEnv,
        state: scratch.state,
        recall: recallFrom(scratch.state),
      });
  } finally {
    outside.close();
  }
}
