/** Makes outside text safe to print: control and direction characters are shown, not obeyed. */
export function plainText(text: string): string {
  return text.replace(
    /[\p{Cc}\p{Bidi_Control}\u2028\u2029]/gu,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
}

/** Like {@linkcode plainText}, but keeps line breaks and tabs. */
export function plainLines(text: string): string {
  return text.replace(/[^\n\t]+/g, plainText);
}
