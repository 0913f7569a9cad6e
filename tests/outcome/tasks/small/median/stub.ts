export function median(_values: number[]): number | undefined {
  throw new Error("Not implemented");
}
