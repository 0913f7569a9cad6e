import { examine } from "../../core/classify/assess.ts";
import type { Task } from "../../core/classify/classification.ts";
import { readTask } from "../../core/classify/reading.ts";
import type { Table } from "../../core/classify/table.ts";
import type { Example } from "./example.ts";

/** One way in which an example's task could arrive, as evidence. */
export interface View {
  example: Example;
  keys: Int32Array;
  values: Float64Array;
  importance: number;
}

/** The words of a prompt that make a description for it. */
const TITLE_WORDS = 4;

/**
 * Returns an example in the ways that harnesses send a call: whole, with no description, and with
 * no prompt. One that has only a prompt is also given a description and an agent type, or else the
 * model would learn that a call with those is never of its kind.
 */
export function viewsOf(example: Example, lexicon: Table): View[] {
  const { prompt, description, agentType } = example.task;
  const view = (task: Task, importance: number): View => {
    const { evidence } = examine(readTask(task, lexicon));
    const keys = Int32Array.from(evidence.keys());
    return { example, keys, values: Float64Array.from(evidence.values()), importance };
  };
  if (!prompt) return [view(example.task, 1)];
  if (description) {
    return [view(example.task, 0.7), view({ prompt }, 0.3), view({ description, agentType }, 0.3)];
  }
  // The length only serves to vary them, without random numbers.
  const title = prompt.length % 5 ? prompt.split(/\s+/, TITLE_WORDS).join(" ") : "Task";
  const role = agentType ?? (prompt.length % 2 ? "Explore" : undefined);
  return [view(example.task, 0.6), view({ prompt, description: title, agentType: role }, 0.4)];
}
