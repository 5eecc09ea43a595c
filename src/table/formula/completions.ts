import { FUNCTIONS, spellName } from "./spelling.ts";

const MOST_OFFERED = 6;
/** The pieces of a formula that can hold a caret: text in quotes, a name in backticks, and a bare word or number. */
const PIECES = /"(\\.|[^"\\])*"?|'(\\.|[^'\\])*'?|`[^`]*`?|[\p{L}\p{N}_.]+/gu;

export interface Completion {
  label: string;
  /** The whole formula once it is taken, and where the caret then stands. */
  text: string;
  caret: number;
}

/** The columns and functions that could stand for the word at the caret, those that start with it first. */
export function completionsAt(text: string, caret: number, names: string[]): Completion[] {
  const piece = [...text.matchAll(PIECES)].find(
    ({ index, 0: own }) => index < caret && caret <= index + own.length,
  );
  if (!piece || /^(["'\d.]|(and|or|not|in)$)/i.test(piece[0])) return [];
  const word = text.slice(piece.index, caret).replaceAll("`", "").toLowerCase();
  // A backtick that is not closed yet runs to the end of the formula, which is not all its own.
  const end = /^`[^`]*$/.test(piece[0]) ? caret : piece.index + piece[0].length;
  const candidates = [
    ...names.map((name) => ({ name, label: name, spelled: spellName(name) })),
    ...Object.entries(FUNCTIONS).map(([name, args]) => ({
      name,
      label: `${name}(${args})`,
      spelled: `${name}(`,
    })),
  ];
  if (candidates.some(({ spelled }) => spelled === piece[0])) return [];
  const placeIn = ({ name }: { name: string }): number => name.toLowerCase().indexOf(word);
  return candidates
    .filter((candidate) => placeIn(candidate) >= 0)
    .sort((a, b) => Math.sign(placeIn(a)) - Math.sign(placeIn(b)))
    .slice(0, MOST_OFFERED)
    .map(({ label, spelled }) => ({
      label,
      text: text.slice(0, piece.index) + spelled + text.slice(end),
      caret: piece.index + spelled.length,
    }));
}
