import { classify } from "../../../src/core/classify/classify.ts";
import { BRIEF } from "../hook_callers.ts";
import { interleave, printTimings } from "../measure.ts";

export const title = "classifying one task in a warm process";

const KIB = 1024;
const MIB = KIB * KIB;

/** Repeats a text to a length. The trip through JSON makes it flat, as a hook's payload is. */
function fill(text, length) {
  return JSON.parse(JSON.stringify(text.repeat(length / text.length + 1).slice(0, length)));
}

export async function run({ quick }) {
  const prompts = {
    "2 KiB brief": fill(BRIEF.prompt, 2 * KIB),
    "1 MiB brief": fill(BRIEF.prompt, MIB),
    "1 MiB, one word": fill("a", MIB),
    "1 MiB, one-letter words": fill("a ", MIB),
    "1 MiB, risky words": fill("delete secret. ", MIB),
    "1 MiB, Chinese": fill("查找配置文件", MIB / 3),
    ...!quick && { "10 MiB brief": fill(BRIEF.prompt, 10 * MIB) },
  };
  const timings = {};
  for (const [name, prompt] of Object.entries(prompts)) {
    const rounds = prompt.length > 2 * KIB ? 10 : 1000;
    const action = () => classify({ ...BRIEF, prompt });
    Object.assign(timings, await interleave({ [name]: action }, { rounds, warmUp: rounds / 2 }));
  }
  printTimings(timings);
}
