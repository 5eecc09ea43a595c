import { sum } from "../../../core/sum.ts";
import type { Profile } from "./profile.ts";

/** Tips the balance between readings that fit equally well. */
const HINT = 0.25;

/**
 * Mends a row with too many cells, where an unquoted delimiter has split one and pushed the rest along. It tries each
 * column for the split one, and keeps the reading that is most like the other rows. Cells on which equally good readings
 * differ become blank. Undefined if the row is best left as it is, without its extra cells.
 */
export function unshifted(
  row: string[],
  width: number,
  delimiter: string,
  profile: Profile,
): string[] | undefined {
  const extra = row.length - width;
  const oddness = (column: number, cell: string): number => profile.oddness(column, cell.trim());
  const inPlace = row.slice(0, width).map((cell, column) => oddness(column, cell));
  const asItIs = sum(inPlace);
  const isBlankBeyond = row.slice(width).every((cell) => !cell.trim());
  if (isBlankBeyond && asItIs === 0) return undefined;

  const isSpaced = row.slice(1).every((cell) => cell.startsWith(" "));
  const pieces = (column: number): string[] => row.slice(column, column + extra + 1);
  const costs: number[] = [];
  for (let column = width - 1, others = asItIs; column >= 0; column--) {
    others -= inPlace[column];
    const [first, ...rest] = pieces(column);
    const isProse = !isSpaced && rest.every((cell) => /^ \S/.test(cell));
    const isThousands =
      /^\D*[1-9]\d{0,2}$/.test(first) && rest.every((cell) => /^\d{3}(\.\d+)?\s*$/.test(cell));
    const own = oddness(column, pieces(column).join(delimiter));
    costs[column] = others + own + (isProse || isThousands ? -HINT : HINT);
    others += oddness(column, row[column + extra]);
  }
  const least = Math.min(...costs);
  // A delimiter at the end of a line is common, and needs more than a new label to be taken for a shift.
  if (least >= asItIs - Number(isBlankBeyond)) return undefined;
  const [first, last] = [costs.indexOf(least), costs.lastIndexOf(least)];
  const split = first === last ? [pieces(first).join(delimiter)] : new Array(last - first + 1).fill("");
  return [...row.slice(0, first), ...split, ...row.slice(last + extra + 1)];
}
