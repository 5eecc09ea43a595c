// Right-to-left text draws whatever follows it into its own order, so that "גיל ≤ -5" is shown as "5- ≥ גיל". Sentences
// are written and stored as plain text, and the user's words are isolated only where a sentence is shown.

const LETTER = /[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\u{10800}-\u{10fff}\u{1e800}-\u{1efff}]/u;
/** A cell may hold these, and one override would reverse the rest of the line. */
const CONTROLS = /[\u200f\u202a-\u202e\u2066-\u2069]/g;

const QUOTED = String.raw`(?<=(?:^|[\s([])")(?:[^"\n]|"(?=\p{L}))+(?=")`;
/** Hebrew abbreviates with a quotation mark inside the word. */
const IN_WORD = String.raw`(?:[^\s,;:.=()[\]"'“”]|[."'](?=${LETTER.source}|\d))`;
const WORD = `(?!["'])${IN_WORD}*?${LETTER.source}${IN_WORD}*`;
/** Copse puts a sign or a lower-case word after a name, so a number, an acronym or a bracket without them is part of it. */
const SEQUEL = String.raw` ${WORD}| [\dA-Z]+(?![^\s,;:)\]]|,\d)| - ${WORD}| ?\([^()a-z\n]*\)`;
const USERS_TEXT = new RegExp(`${QUOTED}|(?<![\\p{L}\\p{N}])${WORD}(?:${SEQUEL})*`, "gu");

/** A sentence cut at each right-to-left name, label or quotation. Those are the pieces at odd positions. */
export function splitByDirection(sentence: string): string[] {
  const text = sentence.replace(CONTROLS, "");
  if (!LETTER.test(text)) return [text];
  const pieces: string[] = [];
  let end = 0;
  for (const { 0: found, index } of text.matchAll(USERS_TEXT)) {
    if (!LETTER.test(found)) continue;
    pieces.push(text.slice(end, index), found);
    end = index + found.length;
  }
  return [...pieces, text.slice(end)];
}

/** A sentence that reads in order where there is no markup. It gains invisible marks, so it is for people alone. */
export function inOrder(sentence: string): string {
  return splitByDirection(sentence)
    .map((piece, position) => (position % 2 === 1 ? isolate(piece) : piece))
    .join("");
}

/** Text that is all the user's own sets its own direction, so that its ellipsis and digits fall on the proper side. */
export function isolate(name: string): string {
  return LETTER.test(name) ? `\u2068${name.replace(CONTROLS, "")}\u2069` : name;
}
