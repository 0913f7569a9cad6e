export function escapeHtml(_text: string): string {
  throw new Error("Not implemented");
}
