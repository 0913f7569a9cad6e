// Usage: git diff --name-status BASE HEAD | deno run src/tasks/needs_tests.ts

/** Tests are skipped only for a change that is confined to existing images in the docs. */
export function needsTests(nameStatus: string): boolean {
  const changes = nameStatus.split("\n").filter(Boolean);
  return changes.length === 0 ||
    !changes.every((change) => /^M\tdocs\/.+\.(png|jpe?g|gif|svg|webp)$/.test(change));
}

if (import.meta.main) console.log(needsTests(await new Response(Deno.stdin.readable).text()));
