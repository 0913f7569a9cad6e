// UNBUILT
export function runCompactionHook(_harness: string | undefined): Promise<void> {
  return Promise.resolve();
}
