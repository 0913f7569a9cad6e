/** A file's new text, and what changed in it. The changes show nothing but our own entries. */
export interface Edit {
  text: string;
  changes: Change[];
}

/** One of our entries coming or going, or a place where the user's own value stays. */
export interface Change {
  kind: "add" | "remove" | "keep";
  text: string;
}
