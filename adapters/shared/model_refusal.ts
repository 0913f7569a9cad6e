const SUBJECT = /(?<![a-z])(model|deployment)/i;
const COMPLAINT =
  /not.{0,12}(found|supported|available|exist|enabled|allowed)|un(known|supported|available)|refused|access/i;

/** Tells whether an API's error turns down the model itself, so that asking again is no use. */
export function isModelRefusal(error: unknown): boolean {
  const start = typeof error === "string" ? error.slice(0, 1000) : "";
  return SUBJECT.test(start) && COMPLAINT.test(start);
}
