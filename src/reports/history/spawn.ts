import { isSameModel } from "../../catalog/model.ts";
import type { ChildStatus } from "../../log/event.ts";
import { type Child, endsLater, totalTokens, type Usage } from "./child.ts";
import type { Choice } from "./choice.ts";
import { type Few, itemsOf, withItem } from "./few.ts";

/** The spawns of one agent run. Without a session id, those of one harness on one day. */
export interface Run {
  /** The hashed session id. */
  id?: string;
  /** Oldest first. */
  spawns: Spawn[];
}

/** Tells whether a report on a child bears out the model written, if it tells at all. */
export function confirms(
  { isHonoured, model }: Child | Usage,
  { final }: Choice,
): boolean | undefined {
  return isHonoured ?? (model?.tier && final && isSameModel(model, final));
}

/** Tells whether another model was written, and nothing shows that the child did not get it. */
export function isApplied(choice: Choice, isHonoured: boolean | undefined): boolean {
  return choice.changesModel && isHonoured !== false;
}

/** One delegation: its decision, and what became of it. */
export class Spawn {
  #children: Few<Child>;
  isDecidedTwice = false;

  constructor(public choice: Choice, public at: number, readonly run: Run) {}

  /** Takes a second decision of the same tool call. A rewrite counts over none, else the first. */
  decideAgain(choice: Choice, at: number): void {
    const lead = Number(choice.changesModel) - Number(this.choice.changesModel) || this.at - at;
    if (lead > 0) [this.choice, this.at] = [choice, at];
    this.isDecidedTwice = true;
  }

  /** Ties a child to this spawn. */
  adopt(child: Child): void {
    this.#children = withItem(this.#children, child);
  }

  /** Usually one. A harness that names a child in two ways leaves two. */
  get children(): readonly Child[] {
    return itemsOf(this.#children);
  }

  /** The child whose status counts. */
  get #lastToEnd(): Child | undefined {
    const children = this.#children;
    if (!Array.isArray(children)) return children;
    return children.reduce((last, child) => endsLater(child, last) ? child : last);
  }

  /** How the child stands, if the harness has said. */
  get status(): ChildStatus | undefined {
    return this.#lastToEnd?.status;
  }

  /** When the status was recorded. */
  get statusAt(): number {
    return this.#lastToEnd?.statusAt || this.at;
  }

  /** Whether the child ended with an error or was interrupted. */
  get hasFailed(): boolean {
    const { status } = this;
    return status === "error" || status === "interrupted";
  }

  /** The child's tokens, by model and turn. */
  get usage(): readonly Usage[] {
    const children = this.#children;
    return Array.isArray(children) ? children.flatMap(({ usage }) => usage) : children?.usage ?? [];
  }

  /** All of the child's tokens, or undefined if none were observed. */
  get tokens(): number | undefined {
    return this.usage.reduce((sum, usage) => sum + totalTokens(usage), 0) || undefined;
  }

  /** Whether the child ran on the model written. Undefined if none was, or nothing tells. */
  get isHonoured(): boolean | undefined {
    if (!this.choice.changesModel) return undefined;
    const isRefuted = (report: Child | Usage) => confirms(report, this.choice) === false;
    const isConfirmed = (report: Child | Usage) => confirms(report, this.choice) === true;
    const { children, usage } = this;
    if (children.some(isRefuted)) return false;
    // A harness may make a side call on another model, so one match is enough.
    if (usage.some(isConfirmed)) return true;
    return usage.some(isRefuted) ? false : children.some(isConfirmed) || undefined;
  }

  /** See {@linkcode isApplied}. */
  get isApplied(): boolean {
    return isApplied(this.choice, this.isHonoured);
  }
}
