import { loadCatalog } from "../../config/catalog_file.ts";
import type { Examination } from "../examination.ts";
import { type Finding, findings } from "../finding.ts";

const { ok, note, warn } = findings("catalog");

const FRESH_DAYS = 30;

/** Checks the age of the prices, and looks for models that await a tier. */
export function checkCatalog({ state, now }: Examination): Finding[] {
  const { models, prices_as_of } = loadCatalog(state);
  const days = Math.floor((now - Date.parse(prices_as_of)) / 86_400_000);
  const untiered = models.filter(({ tier }) => !tier).length;
  const prices = days > FRESH_DAYS
    ? warn(`the prices are ${days} days old`, "Upgrade Downshift, or set prices in catalog.json.")
    : ok(`${models.length} models, with prices as of ${prices_as_of}`);
  if (untiered === 0) return [prices];
  return [prices, note(`models without a tier, and so never targets: ${untiered}`)];
}
