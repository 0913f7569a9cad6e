export function ordinal(_value: number): string {
  throw new Error("Not implemented");
}
