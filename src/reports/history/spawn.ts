import { isSameModel, type Model } from "../../catalog/model.ts";
import type { ChildStatus } from "../../log/event.ts";
import { type Child, endsLater, totalTokens, type Usage } from "./child.ts";
import type { Choice } from "./choice.ts";

/** The spawns of one agent run. Without a session id, those of one harness on one day. */
export interface Run {
  /** The hashed session id. */
  id?: string;
  /** Oldest first. */
  spawns: Spawn[];
}

const NO_CHILDREN: readonly Child[] = [];

/** One delegation: its decision, and what became of it. */
export class Spawn {
  /** Usually one. A harness that names a child in two ways leaves two. */
  children: readonly Child[] = NO_CHILDREN;
  isDecidedTwice = false;

  constructor(public choice: Choice, public at: number, readonly run: Run) {}

  /** Takes a second decision of the same tool call. A rewrite counts over none, else the first. */
  decideAgain(choice: Choice, at: number): void {
    const lead = Number(choice.changesModel) - Number(this.choice.changesModel) || this.at - at;
    if (lead > 0) [this.choice, this.at] = [choice, at];
    this.isDecidedTwice = true;
  }

  /** The child whose status counts. */
  get #lastToEnd(): Child | undefined {
    return this.children.reduce<Child | undefined>(
      (last, child) => !last || endsLater(child, last) ? child : last,
      undefined,
    );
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
    const { children } = this;
    return children.length === 1 ? children[0]!.usage : children.flatMap(({ usage }) => usage);
  }

  /** All of the child's tokens, or undefined if none were observed. */
  get tokens(): number | undefined {
    return this.usage.reduce((sum, usage) => sum + totalTokens(usage), 0) || undefined;
  }

  /** Tells whether a report on the child bears out the model written, if it tells at all. */
  confirms({ isHonoured, model }: { isHonoured?: boolean; model?: Model }): boolean | undefined {
    const { final } = this.choice;
    return isHonoured ?? (model?.tier && final && isSameModel(model, final));
  }

  /** Whether the child ran on the model written. Undefined if none was, or nothing tells. */
  get isHonoured(): boolean | undefined {
    if (!this.choice.changesModel) return undefined;
    const atStart = this.children.map((child) => this.confirms(child));
    if (atStart.includes(false)) return false;
    // A harness may make a side call on another model, so one match is enough.
    const inUse = this.usage.map((usage) => this.confirms(usage));
    if (inUse.includes(true)) return true;
    return inUse.includes(false) ? false : atStart.includes(true) || undefined;
  }

  /** Whether another model was written and nothing shows that the child did not get it. */
  get isApplied(): boolean {
    return this.choice.changesModel && this.isHonoured !== false;
  }
}
