export function compareVersions(_a: string, _b: string): number {
  throw new Error("Not implemented");
}
