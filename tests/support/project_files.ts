import { readdirSync, utimesSync } from "node:fs";
import { join } from "node:path";

/** Writes files, by path, into a scratch project. Returns its root. */
export function writeProject(scratch, files) {
  for (const [path, content] of Object.entries(files)) scratch.write(`project/${path}`, content);
  return scratch.project;
}

/** Dates everything in a folder long ago, since the index does not trust a file written just now. */
export function backdate(root) {
  const paths = readdirSync(root, { recursive: true }).map((path) => join(root, path));
  for (const path of [root, ...paths]) utimesSync(path, 1e9, 1e9);
}

/** A small project with code, a test and a document. */
export const SHOP = {
  "src/retry.ts": "export function retryDelay(attempt) {\n  return 100 * attempt; // backoff\n}\n",
  "src/retry.test.ts": `import { retryDelay } from "./retry.ts";\nassert(retryDelay(1) === 100);\n`,
  "src/client.ts": "export async function fetchOrder(id) {\n  await sleep(retryDelay(2));\n}\n",
  "billing/invoice.py": "class Invoice:\n    def total_with_tax(self):\n        return 0\n",
  "docs/shipping.md": "# Shipping\n\nParcels leave the warehouse daily.\n",
};
