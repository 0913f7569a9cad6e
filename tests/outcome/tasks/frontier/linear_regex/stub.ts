export function matches(_pattern: string, _text: string): boolean {
  throw new Error("Not implemented");
}
