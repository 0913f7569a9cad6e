import type { Catalog, CatalogRow } from "../../core/catalog/catalog.ts";
import { tierRank, TIERS } from "../../core/catalog/tier.ts";
import { table } from "../../system/terminal/layout.ts";
import { plainText, style } from "../../system/terminal/output.ts";
import type { Survey } from "./survey.ts";

const dollars = (price?: number) => price === undefined ? "?" : price.toFixed(2);

function catalogLine(row: CatalogRow): string[] {
  const aliases = row.aliases?.length ? [`also ${row.aliases.join(", ")}`] : [];
  const borrowed = row.borrowed_from ? [`price borrowed from ${row.borrowed_from}`] : [];
  return [
    row.harness,
    plainText(row.id),
    row.tier ?? "untiered",
    dollars(row.input),
    dollars(row.output),
    row.window ? `${Math.round(row.window / 1000)}k` : "?",
    style.dim(
      plainText(
        [...row.explicit_only ? ["explicit only"] : [], ...borrowed, ...aliases].join("; "),
      ),
    ),
  ];
}

/** Shows a catalog as a table. */
export function describeCatalog({ models, prices_as_of }: Catalog): string {
  const header = ["Harness", "Model", "Tier", "Input", "Output", "Window"].map(style.bold);
  const rank = ({ tier }: CatalogRow) => tier ? tierRank(tier) : TIERS.length;
  const rows = [...Map.groupBy(models, ({ harness }) => harness).values()].flatMap((group) =>
    group.sort((a, b) => rank(a) - rank(b))
  );
  return `${table([header, ...rows.map(catalogLine)], { right: [3, 4, 5] })}

List prices in dollars per million tokens, as of ${prices_as_of}.`;
}

function groups({ harness, source }: Survey, lists: [string, string[]][]): string {
  const rows = lists.filter(([, ids]) => ids.length > 0)
    .map(([label, ids]) => [label, ids.join(", ")]);
  const body = rows.length > 0 ? table(rows, { indent: "  " }) : "  The catalog has every model.";
  return `${style.bold(harness)} ${style.dim(`from ${plainText(source)}`)}\n${body}`;
}

/** Shows what discovery found for one harness. */
export function describeSurvey(survey: Survey): string {
  return groups(survey, [
    ...TIERS.map((tier): [string, string[]] => [
      tier,
      survey.targets.filter((target) => target.tier === tier).map(({ id }) => id),
    ]),
    ["tier from its family", survey.inherited],
    ["superseded", survey.superseded],
    ["explicit only", survey.explicit_only],
    ["untiered, never a target", survey.untiered],
  ]);
}

/** Shows the listed models that the catalog lacks. */
export function describeGaps(survey: Survey): string {
  return groups(survey, [
    ["new, with its family's tier and no price", survey.inherited],
    ["new, untiered", survey.unknown],
  ]);
}
