export function evaluate(_text: string): number {
  throw new Error("Not implemented");
}
