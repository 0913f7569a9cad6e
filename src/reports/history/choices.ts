import type { DecisionRecord } from "../../log/parse_record.ts";
import { type Choice, readChoice } from "./choice.ts";
import type { ModelNames } from "./model_names.ts";

/** A step down a tree of field values. A path through all of a record's fields ends at its choice. */
class Branch {
  choice?: Choice;
  // Most branches lead only one way, and a comparison is quicker than a look-up.
  #firstValue: unknown;
  #first?: Branch;
  #others?: Map<unknown, Branch>;

  to(value: unknown): Branch {
    if (!this.#first) [this.#firstValue, this.#first] = [value, new Branch()];
    if (value === this.#firstValue) return this.#first;
    let next = this.#others?.get(value);
    if (!next) (this.#others ??= new Map()).set(value, next = new Branch());
    return next;
  }
}

/** Gives the one shared {@linkcode Choice} of all the decisions that are alike. */
export class Choices {
  readonly #root = new Branch();

  constructor(readonly models: ModelNames) {}

  /** Finds a decision's choice, by every field that {@linkcode readChoice} reads. */
  of(record: DecisionRecord): Choice {
    let branch = this.#root.to(record.harness).to(record.entry).to(record.outcome)
      .to(record.state).to(record.arm).to(record.verdict).to(record.tier).to(record.complexity)
      .to(record.requested_model).to(record.requested_tier).to(record.final_model)
      .to(record.final_tier).to(record.recommended_model).to(record.estimated_savings)
      .to(record.upshift_cost_ratio).to(record.credit_held).to(record.quota_status)
      .to(!record.policy_floor).to(!record.corrections?.length)
      .to(record.requested_reasoning_effort).to(record.final_reasoning_effort).to(
        record.agent_type,
      );
    for (const code of record.reason_codes ?? []) branch = branch.to(code);
    return branch.choice ??= readChoice(record, this.models);
  }
}
