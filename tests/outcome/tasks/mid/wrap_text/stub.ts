export function wrapText(_text: string, _width: number): string[] {
  throw new Error("Not implemented");
}
