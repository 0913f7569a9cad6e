/** Lets through only what looks like a model id or an effort, so no other text reaches the log. */
export function loggableModelId(id: string): string {
  return /^\w[\w.:@/[\]-]{0,63}$/.test(id) && id.split("/").length <= 3 ? id : "invalid";
}
