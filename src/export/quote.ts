import { inOrder } from "../core/direction.ts";

/** Controls, line separators, and the marks that make text display in another order than it is read. */
export const INVISIBLE = /[\p{Cc}\u2028\u2029\u202a-\u202e\u2066-\u2069]/gu;

function unicodeEscape(character: string): string {
  return `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
}

/** A user's text on one line, with nothing in it that a terminal would obey. */
export function printable(text: string): string {
  return text.replace(/[\t\r\n]+/g, " ").replace(INVISIBLE, unicodeEscape);
}

/** A printable sentence for people, in which right-to-left words keep their place. */
export const readable = (sentence: string): string => inOrder(printable(sentence));

/** A literal that JavaScript and Python read alike, and that cannot end a `<script>` element. */
export function stringLiteral(text: string): string {
  return JSON.stringify(text)
    .replace(INVISIBLE, unicodeEscape)
    .replace(/<(?=[/!])/g, unicodeEscape);
}
