import { describeRule } from "../../core/route/rules.ts";
import { compact, counted, percent, periodName, whole } from "../../system/terminal/format.ts";
import { bar, columns, header, notes, section, title, wrap } from "../../system/terminal/layout.ts";
import { plainText, style } from "../../system/terminal/output.ts";
import { barWidth } from "../shared/period_view.ts";
import type { Audit } from "./audit.ts";
import { auditView } from "./audit_view.ts";
import { listView } from "./list_view.ts";
import type { History } from "./read_history.ts";
import { explainKeep, type Fate, FATES, type Replayed } from "./replay.ts";
import { summarise, type Summary } from "./summary.ts";
import { cautions, emptyReason, isEmpty, source, WHAT_IF } from "./wording.ts";

const SETUP_ADVICE = "To route from here on, run `downshift setup`.";
const LABELS: Record<Fate, string> = {
  moved_down: "cheaper model",
  moved_up: "stronger model",
  less_effort: "less effort only",
  unchanged: "unchanged",
};

/** How to draw a replay. */
export interface ViewOptions {
  history: History;
  audit: Audit;
  days: number;
  width: number;
  list?: boolean;
}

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

function moveSection({ moves }: Summary): string[] {
  const rows = moves.map(({ from, to, group }) => [
    from === to ? `within ${from}` : `${from} → ${to}`,
    whole(group.delegations),
    compact(group.tokens?.total),
  ]);
  return rows.length > 0
    ? section("Moves", columns([header("", "tasks", "tokens"), ...rows], [1, 2]))
    : [];
}

function reasonSection({ reasons }: Summary, width: number): string[] {
  const rows = reasons.ranked().flatMap(([reason, count]) =>
    wrap(explainKeep(reason), width - whole(reasons.total).length - 4)
      .map((line, index) => [index === 0 ? whole(count) : "", line])
  );
  return section("Why the rest would keep their model", columns(rows, [0]));
}

function ruleSection(replayed: Replayed[]): string[] {
  const names = replayed.flatMap(({ decision: { rule } }) => rule ? describeRule(rule) : []);
  const rows = [...Map.groupBy(names, String)].sort(([, a], [, b]) => b.length - a.length)
    .map(([name, { length }]) => [whole(length), name]);
  return rows.length > 0 ? section("Decided by a rule", columns(rows, [0])) : [];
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

/** Draws `replay`. */
export function replayView(replayed: Replayed[], options: ViewOptions): string[] {
  const { history, audit, days, width, list } = options;
  const summary = summarise(replayed);
  const heading = title("replay", "what-if", periodName(days));
  const warnings = notes(cautions(history, { summary, audit }), { width, paint: style.yellow });
  if (isEmpty(audit)) return [heading, ...emptyView(options), ...warnings];

  const hasChildren = replayed.length > 0;
  return [
    heading,
    ...wrap(source(history, summary), width).map(style.dim),
    ...auditView(audit, width),
    ...hasChildren ? fateSection(summary, width) : [],
    ...moveSection(summary),
    ...ruleSection(replayed),
    ...reasonSection(summary, width),
    ...list && hasChildren ? section("Each delegation", listView(replayed, width)) : [],
    ...warnings,
    ...notes([WHAT_IF], { width }),
    ...hasChildren && !list ? ["", ...wrap("To see each delegation, add --list.", width)] : [],
  ];
}
