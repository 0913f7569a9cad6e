import type { Task } from "../../core/classify/classification.ts";
import { gatherEvidence } from "../../core/classify/evidence.ts";
import { readTask } from "../../core/classify/reading.ts";
import { scanRisks } from "../../core/classify/risk_scan.ts";
import type { Table } from "../../core/classify/table.ts";
import type { Example } from "./example.ts";

/** One way in which an example's task could arrive, as evidence. */
export interface View {
  example: Example;
  keys: Int32Array;
  values: Float64Array;
  importance: number;
}

/** The most characters of a problem that is too short to need a made-up description. */
const SHORT_PROMPT = 120;
const TITLE_WORDS = 4;
const VAGUE_TITLES = ["Task", "Handle request"];

/**
 * Returns an example whole, and also as its prompt alone and its name alone, so that the model
 * learns to do without either. A bug report with no name is also given one.
 */
export function viewsOf(example: Example, lexicon: Table): View[] {
  const { prompt, description, agentType } = example.task;
  const view = (task: Task, importance: number): View => {
    const reading = readTask(task, lexicon);
    const evidence = gatherEvidence(reading, scanRisks(reading));
    const keys = Int32Array.from(evidence.keys());
    return { example, keys, values: Float64Array.from(evidence.values()), importance };
  };
  if (prompt && !description && example.problem && prompt.length > SHORT_PROMPT) {
    // Or else the model would learn that a bug report is any long task with no description.
    const titles = [prompt.split(" ", TITLE_WORDS).join(" "), ...VAGUE_TITLES];
    const title = titles[prompt.length % titles.length];
    return [
      view(example.task, 1.4),
      view({ prompt, description: title, agentType: "general-purpose" }, 1),
    ];
  }
  if (!prompt || !description) return [view(example.task, 1)];
  return [view(example.task, 0.6), view({ prompt }, 0.4), view({ description, agentType }, 0.35)];
}
