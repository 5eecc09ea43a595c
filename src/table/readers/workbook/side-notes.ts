import { greatest, sum } from "d3-array";
import { labelKey } from "../../values/labels.ts";
import { cellOf, cellsByRow, fullRows, lettersOf, placesOf, type Sheet } from "./sheet.ts";

/** No more cells than this may be notes wherever they stand. */
const FEW_CELLS = 3;
/** Shares of the table's rows: a column this full needs no name, and one this bare needs one. */
const [FULL, BARE] = [0.9, 0.2];

/**
 * The places of the columns that hold notes, sums or a small list beside the table. Columns that empty ones set
 * apart are the table's own only if they run along it. One with a name in `expected` always is.
 */
export function findSideNotes(sheet: Sheet, expected: string[]): number[] {
  const blocks = blocksOf(sheet).map((places) => ({ places, counts: cellsByRow(sheet, places) }));
  const wide = blocks.filter(({ places }) => places.length > 1);
  const main = greatest(wide.length > 0 ? wide : blocks, ({ counts }) => sum(counts));
  if (!main) return [];
  const [header, last] = fullRows(main.counts);
  const keys = new Set(expected.map(labelKey));
  const nameAt = (place: number): string => String(cellOf(sheet.columns[place], header) ?? "").trim();

  const runsAlong = ({ places, counts }: typeof main): boolean => {
    if (places.some((place) => keys.has(labelKey(nameAt(place))))) return true;
    if (places.some((place) => sheet.columns[place].unsaved > FULL * (last - header))) return true;
    const rows = sum(counts.subarray(header + 1, last + 1), Math.sign);
    const share = rows / (last - header);
    if (sum(counts.subarray(last + 1), Math.sign) > Math.max(FEW_CELLS, rows)) return false;
    const isSpread = rows > FEW_CELLS && counts.findLastIndex(Boolean) > last - (last - header) / 4;
    return !(share < FULL) || (places.some(nameAt) && (share > 0.5 || isSpread));
  };
  const own = blocks.filter((block) => block === main || runsAlong(block)).flatMap(({ places }) => places);

  // A remark may also be typed straight after its row.
  const hasNames = main.places.every((place) => !(header in sheet.columns[place].numbers));
  const isRemarks = (place: number): boolean => {
    const counts = cellsByRow(sheet, [place]);
    const isMerged = sheet.merges.some(({ left, right }) => left <= place && place <= right);
    return !isMerged && counts.indexOf(1) > header && sum(counts) < BARE * (last - header);
  };
  while (hasNames && isRemarks(own[own.length - 1])) own.pop();
  const isOwn = new Set(own);
  return placesOf(sheet).filter((place) => !isOwn.has(place));
}

/** The runs of columns that empty ones set apart. A cell that is merged over an empty column bridges it. */
function blocksOf(sheet: Sheet): number[][] {
  const reach: number[] = [];
  for (const { left, right } of sheet.merges) reach[left] = Math.max(reach[left] ?? 0, right);
  const blocks: number[][] = [];
  let end = -2;
  for (const place of placesOf(sheet)) {
    if (place > end + 1) blocks.push([]);
    blocks[blocks.length - 1].push(place);
    end = place === blocks[0][0] ? place : (reach[place] ?? place);
  }
  return blocks;
}

/** The first of their cells, such as "E2". */
export function firstCellOf(sheet: Sheet, places: number[]): string {
  const row = cellsByRow(sheet, [places[0]]).indexOf(1);
  return lettersOf(places[0]) + (sheet.lines[row] ?? "");
}

export function withoutColumns(sheet: Sheet, places: number[]): Sheet {
  if (places.length === 0) return sheet;
  const gone = new Set(places);
  const columns: Sheet["columns"] = [];
  for (const place of placesOf(sheet)) if (!gone.has(place)) columns[place] = sheet.columns[place];
  return { ...sheet, columns };
}
