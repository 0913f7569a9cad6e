/** Quotes a word for a POSIX shell, if it needs it. */
export function shellQuote(word: string): string {
  return /^[\w/.:@%+=,-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`;
}

/** Writes text into a batch file so that no variable is expanded in it. */
export function batchEscape(text: string): string {
  return text.replaceAll("%", "%%");
}

/** Joins the lines of a batch file. cmd reads one in the console's code page, and we save UTF-8. */
export function batchFile(lines: string[]): string {
  const first = lines.findIndex((line) => /[^ -~]/.test(line));
  const all = first < 0 ? lines : lines.toSpliced(first, 0, "@chcp 65001 <nul >nul");
  return `${all.join("\r\n")}\r\n`;
}
