import { type Memory, shapeOf } from "../../core/advisors/adapt_memory.ts";
import { FEATURE_LAYOUT } from "../../core/advisors/corrections.ts";
import { tierRank, TIERS } from "../../core/catalog/tier.ts";
import type { Title } from "../../harness/task_title.ts";
import type { Titles } from "../../ledger/titles.ts";
import { MEMORY_FILE } from "../../store/learned/tuning_files.ts";
import { loadCatalog } from "../../store/settings/catalog_file.ts";
import type { State } from "../../store/state.ts";
import { ago, percent, whole } from "../../system/terminal/format.ts";
import { columns, header, name } from "../../system/terminal/layout.ts";
import { print, printJson, style } from "../../system/terminal/output.ts";
import { findSubject, recentRecords } from "./find_subject.ts";
import { buildQueue, pendingFirst, type QueueEntry } from "./queue.ts";
import { isReadable, RESULTS, type Review, shortId } from "./review.ts";
import { appendReview, loadReviews } from "./review_store.ts";

const noCounts = () => TIERS.map(() => 0);

/** Counts hits and misses: the tier that ran by its result, and a required tier as a hit. */
export function buildMemory(reviews: readonly Review[]): Memory {
  const memory: Memory = {};
  for (const review of reviews.filter(isReadable)) {
    const { result, ran_tier: ran, required_tier: required } = review;
    const { hits, misses } = memory[shapeOf(review)] ??= { hits: noCounts(), misses: noCounts() };
    if (required) hits[tierRank(required)]!++;
    if (!ran || ran === required) continue;
    const sufficed = required ? tierRank(ran) > tierRank(required) : result === "success";
    (sufficed ? hits : misses)[tierRank(ran)]!++;
  }
  return memory;
}

/** Writes the memory afresh from every review, so that a changed review leaves no trace. */
export function remember(state: State, reviews: readonly Review[]): void {
  const file = { feature_layout: FEATURE_LAYOUT, shapes: buildMemory(reviews) };
  state.write(MEMORY_FILE.name, `${JSON.stringify(file)}\n`);
}

/** What a person says of a decision. */
export type Judgement = Pick<Review, "result" | "retry_tier" | "required_tier">;

function effectOf(review: Review): string {
  if (!review.required_tier) return "It is not a training label without --required-tier.";
  return isReadable(review)
    ? `It is a training label for ${review.required_tier}.`
    : "Another version logged the decision, so this one cannot train on it.";
}

/** Stores a review of the decision that a word names, and brings adapt memory up to date. */
export async function review(
  state: State,
  word: string,
  { json, ...judgement }: Judgement & { json?: boolean },
): Promise<void> {
  const reviews = loadReviews(state);
  const subject = findSubject(word, { state, reviews });
  const review = { ...subject, ...judgement, timestamp: new Date().toISOString() };
  const verb = reviews.byId.has(review.id) ? "Changed the review of" : "Reviewed";
  await appendReview(state, review);
  remember(state, [...reviews.byId.set(review.id, review).values()]);
  if (json) return printJson({ id: review.id, ...judgement });
  print(`${verb} ${name(shortId(review.id))}: ${review.result}. ${effectOf(review)}`);
}

function queueRow(entry: QueueEntry, title: Title | undefined): string[] {
  const { id, timestamp, harness, agent_type, kind, tier, model, result, required_tier } = entry;
  const when = ago(Date.now() - Date.parse(timestamp));
  return [
    ...[shortId(id), when, harness, title?.agent || agent_type].map(name),
    title?.description || style.dim(name(kind ?? "")),
    ...[tier, model].map((text) => name(text ?? "")),
    entry.trouble ? style.red(entry.trouble) : "",
    required_tier ? `${result}, needs ${required_tier}` : result ?? "",
  ];
}

/** Prints the recent decisions. */
export async function list(
  state: State,
  { pending, limit, json, titles }: {
    pending?: boolean;
    limit: number;
    json?: boolean;
    titles: Titles;
  },
): Promise<void> {
  const sources = { catalog: loadCatalog(state), reviews: loadReviews(state).byId };
  const queue = buildQueue(recentRecords(state), sources);
  const entries = pending ? pendingFirst(queue) : queue;
  const shown = entries.slice(0, limit || undefined);
  await titles.lookUp(shown.map(({ spawn }) => spawn));
  if (json) {
    return printJson(shown.map(({ spawn, ...entry }) => {
      const title = titles.of(spawn);
      return { ...entry, agent: title?.agent, title: title?.description };
    }));
  }
  if (shown.length === 0) {
    return print(
      queue.length > 0 ? "Nothing awaits a review." : "No decision has been logged yet.",
    );
  }
  print(...columns([
    header("id", "when", "harness", "agent", "task", "tier", "model", "trouble", "review"),
    ...shown.map((entry) => queueRow(entry, titles.of(entry.spawn))),
  ]));
  const rest = entries.length - shown.length;
  if (rest > 0) print(style.dim(`  and ${whole(rest)} more; --limit=0 shows them`));
}

/** Prints how the reviewed children turned out in each harness. */
export function stats(state: State, { json }: { json?: boolean }): void {
  const byHarness = Map.groupBy(loadReviews(state).byId.values(), ({ harness }) => harness);
  const rows = [...byHarness].map(([harness, reviews]) => {
    const count = (wanted: string) => reviews.filter(({ result }) => result === wanted).length;
    return {
      harness,
      reviewed: reviews.length,
      success: count("success"),
      retry: count("retry"),
      failed: count("failed"),
      labels: reviews.filter(({ required_tier }) => required_tier).length,
    };
  });
  if (json) return printJson(rows);
  if (rows.length === 0) return print("Nothing is reviewed yet. See `downshift feedback --help`.");
  print(...columns([
    header("harness", "reviewed", ...RESULTS, "success rate", "labels"),
    ...rows.map((row) => [
      name(row.harness),
      ...[row.reviewed, row.success, row.retry, row.failed].map(whole),
      percent(row.success / row.reviewed),
      whole(row.labels),
    ]),
  ], [1, 2, 3, 4, 5, 6]));
}
