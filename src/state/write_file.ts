/** Writes all of the content, however little each call takes. */
export function writeAll(
  writer: { writeSync(bytes: Uint8Array): number },
  content: string | Uint8Array,
): void {
  let rest = typeof content === "string" ? new TextEncoder().encode(content) : content;
  while (rest.length > 0) rest = rest.subarray(writer.writeSync(rest));
}

/** Replaces a file so that a reader, or a crash, sees the old content or the new and nothing between. */
export function writeAtomically(
  path: string,
  content: string | Uint8Array,
  { mode = 0o600, sync = false } = {},
): void {
  const draft = `${path}.${crypto.randomUUID().slice(0, 8)}.tmp`;
  const file = Deno.openSync(draft, { write: true, createNew: true, mode });
  try {
    try {
      writeAll(file, content);
      // Without this a power cut, though not a kill, could leave the new file empty.
      if (sync) file.syncSync();
    } finally {
      file.close();
    }
    Deno.renameSync(draft, path);
  } catch (error) {
    Deno.removeSync(draft);
    throw error;
  }
}
