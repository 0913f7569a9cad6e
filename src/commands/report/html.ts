import { plainText } from "../../system/terminal/output.ts";

/** Markup that is safe to put in a page as it is. */
export class Html {
  constructor(readonly source: string) {}
}

/** What a template takes. Text is escaped, and an absent value leaves nothing. */
export type Content = Html | string | number | false | undefined | readonly Content[];

function render(content: Content): string {
  if (content instanceof Html) return content.source;
  if (Array.isArray(content)) return content.map(render).join("");
  if (content === false || content === undefined) return "";
  return plainText(String(content)).replace(/[&<>"']/g, (sign) => `&#${sign.charCodeAt(0)};`);
}

/** Tags a template of markup, so that every value in it stays text. */
export function markup(parts: TemplateStringsArray, ...values: Content[]): Html {
  return new Html(parts.map((part, index) => part + render(values[index])).join(""));
}

/** Writes a share as a CSS length. */
export function cssPercent(share: number): string {
  return `${(share * 100).toFixed(2)}%`;
}
