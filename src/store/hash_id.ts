/** Hashes a session, agent or tool-call id, so that the log can link records without holding it. */
export async function hashId(id: string): Promise<string> {
  const digest = await crypto.subtle.digest("SHA-256", new TextEncoder().encode(`downshift:${id}`));
  let hex = "";
  for (const byte of new Uint8Array(digest)) hex += byte.toString(16).padStart(2, "0");
  return hex;
}

/** Like {@linkcode hashId}, for an id that may be missing or empty. */
export async function hashOptionalId(id: string | undefined): Promise<string | undefined> {
  return id ? await hashId(id) : undefined;
}
