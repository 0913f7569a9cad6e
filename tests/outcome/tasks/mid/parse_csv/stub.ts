export function parseCsv(_text: string): string[][] {
  throw new Error("Not implemented");
}
