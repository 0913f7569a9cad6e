import type { Task } from "../core/classify/classification.ts";
import { plainText } from "../system/terminal/output.ts";

const MOST_CHARACTERS = 60;

/** Makes outside text one short line that is safe to print. */
function oneLine(text = ""): string {
  const characters = [...text.trim().slice(0, 8 * MOST_CHARACTERS).replace(/\s+/g, " ")];
  const shown = characters.length > MOST_CHARACTERS
    ? [...characters.slice(0, MOST_CHARACTERS - 1), "…"]
    : characters;
  return plainText(shown.join(""));
}

/** How a person knows a task. Either part may be empty. It is shown and never stored. */
export interface Title {
  agent: string;
  description: string;
}

/** Gives a task's title. Where the call has no description, the start of its prompt stands in. */
export function titleOf({ agentType, description, prompt }: Task): Title {
  return { agent: oneLine(agentType), description: oneLine(description) || oneLine(prompt) };
}

/** Puts a title in one phrase, such as `Explore: Find the tax code`. */
export function titleText({ agent, description }: Title): string {
  return [agent, description].filter(Boolean).join(": ");
}
