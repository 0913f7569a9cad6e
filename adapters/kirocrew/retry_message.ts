/** One task of a blocked call. */
export interface BlockedTask {
  /** The model that the call gave it. */
  named?: string;
  /** The model to retry with, if it is to move. */
  target?: string;
}

const DASHED_VERSION = /^(claude-[a-z]+-\d+)-(\d)$/;

/** Kiro writes `claude-haiku-4.5`. A call that itself writes dashes shows that they work too. */
function spell(target: string, named = ""): string {
  return DASHED_VERSION.test(named) ? target : target.replace(DASHED_VERSION, "$1.$2");
}

/** Tells the agent how to call again. It quotes no task, and names each by its place. */
export function retryMessage(tasks: BlockedTask[]): string {
  const models = tasks.map(({ named, target }) => target && spell(target, named));
  const instruction = new Set(models).size === 1
    ? `with model=${models[0]}${tasks.length > 1 ? " for every task" : ""}`
    : "for all of the tasks, with " +
      models.flatMap((model, index) => model ? [`model=${model} for tasks[${index}]`] : [])
        .join(", ") +
      " (use one call for each model if a task cannot name its own)";
  return `downshift: nothing was started. Call spawn_run again ${instruction}. ` +
    "Change nothing else. The next call goes through, whichever model it names.\n";
}
