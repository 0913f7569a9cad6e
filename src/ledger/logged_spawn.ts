import { isSameModel, type Model } from "../core/catalog/model.ts";
import type { ChildStatus, Verification } from "../core/route/spawn.ts";
import { totalTokens, type Usage } from "../harness/usage.ts";
import { type ChildEvent, countsOf, type Dated, type UsageEvent } from "../store/log/event.ts";
import { type LoggedDecision, UNKNOWN } from "./logged_decision.ts";

/** What one record says of the model that a child ran on. */
interface ModelReport {
  ran?: Model;
  isHonoured?: boolean;
}

/** A child's usage record, read back. */
export interface LoggedUsage extends Usage, ModelReport {
  at: number;
  verification?: Verification;
}

/** Every status. Where two of a child's share a timestamp, the later one here counts. */
const STATUSES: ChildStatus[] = [
  "launched",
  "unknown",
  "completed",
  "stopped",
  "interrupted",
  "error",
];
const FIRST_KNOWN_END = STATUSES.indexOf("completed");
const VERIFICATIONS: Verification[] = ["passed", "failed", "none"];
const REDO_MS = 10 * 60_000;

function readUsage(event: Dated<UsageEvent>, ran: Model | undefined): LoggedUsage {
  const { input, output, cacheRead, cacheWrite, cacheWriteHour, above } = countsOf(event);
  // With neither id, the record may be of any child of its decision, so it replaces only itself.
  const isNamed = event.agent_hash || event.tool_use_hash;
  return {
    at: event.at,
    model: ran?.id ?? UNKNOWN,
    ran,
    part: isNamed ? event.usage_part || "" : event.correlation_id || crypto.randomUUID(),
    isHonoured: event.rewrite_honored,
    verification: VERIFICATIONS.find((result) => result === event.verification),
    input,
    output,
    cacheRead,
    cacheWrite,
    cacheWriteHour,
    above,
  };
}

/** Most of these lists hold one item, and `push` would reserve room for seventeen. */
function withOneMore<Item>(list: Item[], item: Item): Item[] {
  if (list.length === 0) return [item];
  list.push(item);
  return list;
}

type Ending = Pick<LoggedChild, "status" | "statusAt">;

/** Tells whether one end of a child overrides another. An unknown one never hides a known one. */
function endsLater(a: Ending, b: Ending): boolean {
  const [rankA, rankB] = [STATUSES.indexOf(a.status!), STATUSES.indexOf(b.status!)];
  const goesByTime = a.statusAt !== b.statusAt &&
    (rankA === rankB || Math.min(rankA, rankB) >= FIRST_KNOWN_END);
  return goesByTime ? a.statusAt > b.statusAt : rankA > rankB;
}

/** What the log says about one child. The records may come in any order, and more than once. */
export class LoggedChild implements ModelReport {
  status?: ChildStatus;
  statusAt = 0;
  /** The model that the harness said it started on, and what it said of the rewrite. */
  ran?: Model;
  isHonoured?: boolean;
  /** Its tokens, by model and turn. */
  usage: LoggedUsage[] = [];

  constructor(readonly harness: string) {}

  /** Takes in one of the child's records. `ran` is the model that the record names. */
  add(event: Dated<ChildEvent>, ran: Model | undefined): void {
    if (event.outcome === "usage") return this.#addUsage(readUsage(event, ran));
    if (event.outcome === "child_ended") {
      const status = STATUSES.find((status) => status === event.child_status) ?? "unknown";
      const ending = { status, statusAt: event.at };
      if (endsLater(ending, this)) [this.status, this.statusAt] = [status, event.at];
    } else if (this.isHonoured !== false) {
      this.ran = ran ?? this.ran;
      this.isHonoured = event.error_code ? false : event.rewrite_honored ?? this.isHonoured;
    }
  }

  #addUsage(usage: LoggedUsage): void {
    const earlier = this.usage.find(({ model, part }) =>
      part === usage.part && model === usage.model
    );
    if (!earlier) this.usage = withOneMore(this.usage, usage);
    else if ((usage.at - earlier.at || totalTokens(usage) - totalTokens(earlier)) >= 0) {
      Object.assign(earlier, usage);
    }
  }
}

/** Tells whether a report on a child bears out the model written, if it tells at all. */
export function confirms(
  { isHonoured, ran }: ModelReport,
  { final }: LoggedDecision,
): boolean | undefined {
  return isHonoured ?? (ran?.tier && final && isSameModel(ran, final));
}

/** One spawn as the log has it: its decision, and what became of it. */
export class LoggedSpawn {
  /** Usually one. A harness that names a child in two ways leaves two. */
  children: LoggedChild[] = [];
  isDecidedTwice = false;

  constructor(public decision: LoggedDecision, readonly run: Run) {}

  /** Takes a child as its own. */
  adopt(child: LoggedChild): void {
    this.children = withOneMore(this.children, child);
  }

  /** Takes a second decision of the same tool call. A rewrite counts over none, else the first. */
  decideAgain(other: LoggedDecision): void {
    const lead = Number(other.changesModel) - Number(this.decision.changesModel) ||
      this.at - other.at;
    if (lead > 0) this.decision = other;
    this.isDecidedTwice = true;
  }

  /** When it was decided. */
  get at(): number {
    return this.decision.at;
  }

  /** The child whose status counts. */
  get #lastToEnd(): LoggedChild | undefined {
    const { children } = this;
    if (children.length < 2) return children[0];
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

  /** Whether the harness has told of the child's end, of whatever kind. */
  get hasEnded(): boolean {
    return (this.status ?? "launched") !== "launched";
  }

  /** How the child's last test, lint or type check came out, if the harness tells. */
  get lastCheck(): Verification | undefined {
    const told = this.usage.filter(({ verification }) => verification).sort((a, b) => a.at - b.at);
    return (told.findLast(({ verification }) => verification !== "none") ?? told[0])?.verification;
  }

  /** Whether the child ended with an error or was interrupted. */
  get hasFailed(): boolean {
    const { status } = this;
    return status === "error" || status === "interrupted";
  }

  /** The child's tokens, by model and turn. */
  get usage(): LoggedUsage[] {
    const { children } = this;
    return children.length === 1 ? children[0]!.usage : children.flatMap(({ usage }) => usage);
  }

  /** All of the child's tokens, or undefined if none were observed. */
  get tokens(): number | undefined {
    return this.usage.reduce((sum, usage) => sum + totalTokens(usage), 0) || undefined;
  }

  /** Whether the child ran on the model written. Undefined if none was, or nothing tells. */
  get isHonoured(): boolean | undefined {
    const { decision, children, usage } = this;
    if (!decision.changesModel) return undefined;
    let isHonoured: boolean | undefined;
    for (const child of children) {
      isHonoured = confirms(child, decision) ?? isHonoured;
      if (isHonoured === false) return false;
    }
    // A harness may make a side call on another model, so one match is enough.
    for (const part of usage) {
      const isConfirmed = confirms(part, decision);
      if (isConfirmed) return true;
      isHonoured = isConfirmed ?? isHonoured;
    }
    return isHonoured;
  }

  /** Whether another model was written, and nothing shows that the child did not get it. */
  get isApplied(): boolean {
    return this.decision.changesModel && this.isHonoured !== false;
  }
}

/** The spawns of one agent run. Without a session id, those of one harness on one day. */
export interface Run {
  /** The hashed session id. */
  id?: string;
  /** Oldest first. */
  spawns: LoggedSpawn[];
}

/**
 * Maps each failed spawn of a run to its redo: the next spawn within ten minutes of the failure. A
 * spawn redoes at most one failure.
 */
export function findRedos({ id, spawns }: Run): Map<LoggedSpawn, LoggedSpawn> {
  const redos = new Map<LoggedSpawn, LoggedSpawn>();
  if (!id) return redos;
  const failed = spawns.filter(({ hasFailed }) => hasFailed).sort((a, b) =>
    a.statusAt - b.statusAt
  );
  let next = 0;
  for (const failure of failed) {
    const { at, statusAt } = failure;
    const isTooEarly = (spawn?: LoggedSpawn) => spawn && (spawn.at < statusAt || spawn.at <= at);
    while (isTooEarly(spawns[next])) next++;
    const redo = spawns[next];
    if (!redo || redo.at - statusAt > REDO_MS) continue;
    redos.set(failure, redo);
    next++;
  }
  return redos;
}
