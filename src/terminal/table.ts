/** Counts the columns that a text takes, ignoring colour codes. */
export function visibleWidth(text: string): number {
  // deno-lint-ignore no-control-regex
  return [...text.replace(/\x1b\[\d+m/g, "")].length;
}

/** Lays rows out in columns. `right` lists the columns to align to the right, such as numbers. */
export function table(
  rows: string[][],
  { right = [], indent = "" }: { right?: number[]; indent?: string } = {},
): string {
  const widths: number[] = [];
  for (const row of rows) {
    row.forEach((cell, column) =>
      widths[column] = Math.max(widths[column] ?? 0, visibleWidth(cell))
    );
  }
  const pad = (cell: string, column: number) => {
    const gap = " ".repeat((widths[column] ?? 0) - visibleWidth(cell));
    return right.includes(column) ? gap + cell : cell + gap;
  };
  return rows.map((row) => (indent + row.map(pad).join("  ")).trimEnd()).join("\n");
}
