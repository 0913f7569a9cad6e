import { shareOf } from "../../ledger/tally.ts";
import {
  compact,
  counted,
  percent,
  periodName,
  UNOBSERVED,
  whole,
} from "../../system/terminal/format.ts";
import {
  bar,
  columns,
  fit,
  header,
  name,
  notes,
  section,
  title,
  wrap,
} from "../../system/terminal/layout.ts";
import { plainText, style } from "../../system/terminal/output.ts";
import { CAVEAT } from "../shared/caveats.ts";
import { barWidth } from "../shared/period_view.ts";
import { dayOf, listView } from "./list_view.ts";
import type { History } from "./read_history.ts";
import { explainKeep, type Fate, FATES, type Replayed } from "./replay.ts";
import { type Group, type Split, summarise, type Summary } from "./summary.ts";
import { cautions, emptyReason, WHAT_IF } from "./wording.ts";

const MOST_AGENT_TYPES = 10;
const SETUP_ADVICE = "To route from here on, run `downshift setup`.";
const KINDS = ["work", "cache"] as const;
const LABELS: Record<Fate, string> = {
  moved_down: "cheaper model",
  moved_up: "stronger model",
  less_effort: "less effort only",
  unchanged: "unchanged",
};

/** How to draw a replay. */
export interface ViewOptions {
  history: History;
  days: number;
  width: number;
  list?: boolean;
}

const tokenCells = ({ tokens }: Group) => KINDS.map((kind) => compact(tokens?.[kind]));

function fateSection({ total: { all, moved }, fates }: Summary, width: number): string[] {
  const rows = FATES.filter((fate) => fates.has(fate) || fate === "moved_down").map((fate) => {
    const share = fates.of(fate) / all.delegations;
    const paint = fate === "moved_down" ? style.green : style.cyan;
    const drawn = bar(share, { width: barWidth(width, 36), paint });
    return [LABELS[fate], drawn, percent(share), whole(fates.of(fate))];
  });
  const count = `${whole(moved.delegations)} of ${counted(all.delegations, "delegation")}`;
  return section(`${count} would have moved down`, columns(rows, [2, 3]));
}

function tokenSection({ all, moved }: Split, width: number): string[] {
  if (moved.delegations === 0) return [];
  const rows = KINDS.map((kind) => {
    const [part, observed] = [moved.tokens?.[kind], all.tokens?.[kind] ?? 0];
    if (part === undefined) return [kind, UNOBSERVED];
    const share = shareOf(part, observed);
    if (share === undefined) return [kind, style.dim("none used")];
    const drawn = bar(share, { width: barWidth(width, 36), paint: style.green });
    return [kind, drawn, style.bold(percent(share)), `${compact(part)} of ${compact(observed)}`];
  });
  const seen = moved.delegations - moved.unobserved;
  const partly = moved.tokens && moved.unobserved > 0
    ? [style.yellow(`  observed for only ${whole(seen)} of the ${whole(moved.delegations)}`)]
    : [];
  return section("Child tokens that those really used", [...columns(rows, [2]), ...partly]);
}

function tierSection({ moves }: Summary): string[] {
  if (moves.length === 0) return [];
  const rows = moves.map((
    { from, to, group },
  ) => [`${from} → ${to}`, whole(group.delegations), ...tokenCells(group)]);
  return section("By tier", columns([header("", "moved", ...KINDS), ...rows], [1, 2, 3]));
}

function splitTable(splits: [string, Split][], width: number): string[] {
  const rows = splits.slice(0, MOST_AGENT_TYPES).map(([label, { all, moved }]) => [
    fit(name(label), Math.max(12, width - 42)),
    `${whole(moved.delegations)} of ${whole(all.delegations)}`,
    ...moved.delegations > 0 ? tokenCells(moved) : [],
  ]);
  const rest = splits.length - rows.length;
  return [
    ...columns([header("", "moved", ...KINDS), ...rows], [1, 2, 3]),
    ...rest > 0 ? [style.dim(`  and ${whole(rest)} more: see --json`)] : [],
  ];
}

function reasonSection({ reasons }: Summary, width: number): string[] {
  const rows = reasons.ranked().flatMap(([reason, count]) =>
    wrap(explainKeep(reason), width - whole(reasons.total).length - 4)
      .map((line, index) => [index === 0 ? whole(count) : "", line])
  );
  return section("Why the rest would keep their model", columns(rows, [0]));
}

function emptyView({ history, days, width }: ViewOptions): string[] {
  const advice = [
    ...days > 0 ? ["Leave out --days to read all of it."] : [],
    "If your history is elsewhere, name it: `downshift replay FOLDER`.",
    'To see one decision now, run `downshift try "Find where addTax is defined"`.',
    SETUP_ADVICE,
  ];
  return [
    ...notes([emptyReason(history, days)], { width, paint: String }),
    ...history.places.map((place) => `  ${plainText(place)}`),
    "",
    ...advice.flatMap((text) => wrap(text, width)),
  ];
}

function source({ delegations, transcripts }: History, { profiles }: Summary): string {
  const harnesses = new Set(delegations.map(({ capabilities }) => capabilities.title));
  const dated = delegations.filter(({ time }) => time !== undefined);
  const span = new Set([dated[0], dated.at(-1)].flatMap((one) => one ? dayOf(one) : []));
  return [
    `${counted(transcripts, "transcript")} of ${[...harnesses].sort().join(" and ")}`,
    [...span].join(" to "),
    `${[...profiles.keys()].join(" and ")} profile`,
  ].filter(Boolean).join(", ");
}

/** Draws `replay`. */
export function replayView(replayed: Replayed[], options: ViewOptions): string[] {
  const { history, days, width, list } = options;
  const summary = summarise(replayed);
  const heading = title("replay", "what-if", periodName(days));
  const warnings = notes(cautions(history, summary), { width, paint: style.yellow });
  if (replayed.length === 0) return [heading, ...emptyView(options), ...warnings];

  const { total, byAgentType, byHarness } = summary;
  const next = [
    ...list ? [] : ["To see each delegation, add --list."],
    SETUP_ADVICE,
  ];
  return [
    heading,
    ...wrap(source(history, summary), width).map(style.dim),
    ...list ? section("Each delegation", listView(replayed, width)) : [],
    ...fateSection(summary, width),
    ...tokenSection(total, width),
    ...tierSection(summary),
    ...section("By agent type", splitTable(byAgentType, width)),
    ...byHarness.length > 1 ? section("By harness", splitTable(byHarness, width)) : [],
    ...reasonSection(summary, width),
    ...warnings,
    ...notes([`${WHAT_IF} Work is input plus output. ${CAVEAT}`], { width }),
    "",
    ...next.flatMap((text) => wrap(text, width)),
  ];
}
