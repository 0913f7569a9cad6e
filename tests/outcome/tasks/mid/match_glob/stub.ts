export function matchGlob(_glob: string, _path: string): boolean {
  throw new Error("Not implemented");
}
