// UNBUILT
export function runSearchHook(_harness: string | undefined): Promise<void> {
  return Promise.resolve();
}
