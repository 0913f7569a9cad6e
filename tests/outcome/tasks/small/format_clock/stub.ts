export function formatClock(_seconds: number): string {
  throw new Error("Not implemented");
}
