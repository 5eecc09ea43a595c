import { bisectLeft, bisectRight, group, range } from "d3-array";
import { isTotalWord, mayStartSummary } from "../layout/non-data-rows.ts";
import { cellsByRow, fullRows, hasCell, placesOf, type Sheet, type SheetColumn } from "./sheet.ts";
import { spellerFor } from "./spelling.ts";
import { XmlError } from "./xml.ts";

/** A merged range, in the rows and columns that the sheet has. Its value is in the first of each. */
interface Merge {
  rows: [first: number, last: number];
  places: number[];
  value: number | string;
}

export interface Unmerged {
  sheet: Sheet;
  /** The first and last lines of a header of several rows, whose names now stand on the last. */
  headerLines?: [top: number, bottom: number];
}

/** A copy in which merged cells fill their range. A `headerLine` that the user gave is joined only to rows above it. */
export function unmerge(original: Sheet, headerLine?: number): Unmerged {
  if (original.merges.length === 0) return { sheet: original };
  const places = placesOf(original);
  const counts = cellsByRow(original, places);
  const merges = mergesOf(original, places);
  const isTitle = ({ rows: [row], places: [first, second] }: Merge): boolean =>
    second !== undefined && first === places[0] && counts[row] === 1;
  const groups = merges.filter((merge) => merge.places.length > 1 && !isTitle(merge));
  const found = headerRows(original, groups, fullRows(counts)[0]);
  const isJoined = found && (headerLine ?? Infinity) >= original.lines[found[1]];
  const [top, bottom] = isJoined ? found : [-1, -1];

  // A title, a note or a total is merged only to make room for it. Repeated, it would pass for names or data.
  const isProse = (merge: Merge): boolean => {
    const { rows, places: covered, value } = merge;
    if (covered.length === 1 || typeof value !== "string") return isTitle(merge);
    if (rows[0] >= top && rows[0] <= bottom) return false;
    const isWide = covered.length > Math.max(2, places.length / 2) && counts[rows[0]] <= 2;
    return isWide || isTitle(merge) || (covered[0] === places[0] && mayStartSummary(value));
  };
  const sheet = { ...original, columns: original.columns.map(copyOf) };
  for (const merge of merges) if (!isProse(merge)) fill(sheet, merge);
  if (!isJoined) return { sheet };
  joinHeader(sheet, top, bottom);
  return { sheet, headerLines: [sheet.lines[top], sheet.lines[bottom]] };
}

function copyOf(column: SheetColumn): SheetColumn {
  return { ...column, values: column.values.slice(), formats: column.formats.slice() };
}

function mergesOf({ lines, columns, merges }: Sheet, places: number[]): Merge[] {
  let area = 0;
  return merges.flatMap(({ top, bottom, left, right }) => {
    const [first, last] = [bisectLeft(lines, top), bisectRight(lines, bottom) - 1];
    const value = lines[first] === top ? columns[left]?.values[first] : undefined;
    if (value === undefined || last < first || right < left) return [];
    const covered = places.slice(bisectLeft(places, left), bisectRight(places, right));
    area += (last - first + 1) * covered.length;
    if (area > 2 * lines.length * places.length) throw new XmlError("its merged cells overlap");
    return { rows: [first, last], places: covered, value };
  });
}

function fill({ columns }: Sheet, { rows: [first, last], places, value }: Merge): void {
  const format = columns[places[0]].formats[first];
  const beside = columns[places[places.length - 1] + 1]?.values;
  for (let row = first; row <= last; row++) {
    // A group's label would hide that the row is the group's subtotal.
    const next = beside?.[row];
    if (row > first && typeof next === "string" && isTotalWord(next)) continue;
    for (const place of places) {
      columns[place].values[row] = value;
      if (format ?? columns[place].formats[row]) columns[place].formats[row] = format;
    }
  }
}

/** The rows of a header in which `groups` stand over other names. It starts no later than the first full row. */
function headerRows(
  sheet: Sheet,
  groups: Merge[],
  firstFull: number,
): [top: number, bottom: number] | undefined {
  const byRow = group(groups, ({ rows: [first] }) => first);
  const groupsIn = (row: number): Merge[] => byRow.get(row) ?? [];
  const isOverSeveral = (row: number): boolean =>
    sheet.lines[row + 1] === sheet.lines[row] + 1 &&
    groupsIn(row).some((merge) => merge.rows[1] === row && cellsUnder(sheet, merge).length > 1);
  const top = range(firstFull + 1).find(
    (row) => isOverSeveral(row) && namesFollow(sheet, row, groupsIn(row)),
  );
  if (top === undefined) return undefined;
  let bottom = top + 1;
  while (isOverSeveral(bottom)) bottom++;
  return bottom >= firstFull && bottom + 1 < sheet.lines.length ? [top, bottom] : undefined;
}

function cellsUnder({ columns }: Sheet, { rows: [, last], places }: Merge): (number | string)[] {
  return places.flatMap((place) => columns[place].values[last + 1] ?? []);
}

/** One name over two columns of data, such as a first and a last name, is no group. */
function namesFollow(sheet: Sheet, row: number, groups: Merge[]): boolean {
  const grouped = new Set(groups.flatMap(({ places }) => places));
  const isNamedOnce = (place: number): boolean =>
    grouped.has(place) || !hasCell(sheet, row, place) || !hasCell(sheet, row + 1, place);
  const isWordOverNumber = (place: number): boolean => {
    const { values } = sheet.columns[place];
    return typeof values[row + 1] === "string" && typeof values[row + 2] === "number";
  };
  const members = groups.map((merge) => cellsUnder(sheet, merge));
  const areAlike = members.length > 1 && new Set(members.flat()).size === members[0].length;
  return placesOf(sheet).every(isNamedOnce) || [...grouped].every(isWordOverNumber) || areAlike;
}

/** As in a CSV file, a name takes its groups' only where it does not say enough alone. */
function joinHeader(sheet: Sheet, top: number, bottom: number): void {
  const columns = placesOf(sheet).map((place) => sheet.columns[place]);
  const paths = columns.map(({ values, formats }) => {
    const texts = range(top, bottom + 1).map((row) => {
      const value = values[row] ?? "";
      if (typeof value === "string") return value.trim();
      return formats[row] ? spellerFor([formats[row]], sheet.epoch)(value, 0) : String(value);
    });
    return [...new Set(texts.filter(Boolean))];
  });
  const namesakes = group(paths, (path) => path.at(-1));
  for (const [index, { values, formats }] of columns.entries()) {
    const name = paths[index].at(-1) ?? "";
    const isEnough = /\p{L}/u.test(name) && namesakes.get(name)?.length === 1;
    values.fill(undefined, top, bottom);
    formats.fill(undefined, top, bottom + 1);
    values[bottom] = (isEnough ? name : paths[index].join(" ")) || undefined;
  }
}
