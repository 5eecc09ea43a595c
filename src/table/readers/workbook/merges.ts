import { bisectLeft, bisectRight, group, range } from "d3-array";
import { isTotalWord, mayStartSummary } from "../layout/non-data-rows.ts";
import { cellOf, cellsByRow, fullRows, placesOf, type Sheet, type SheetColumn, setCell } from "./sheet.ts";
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
  const { numbers, texts, formats } = column;
  return { ...column, numbers: numbers.slice(), texts: texts.slice(), formats: formats.slice() };
}

function mergesOf({ lines, columns, merges }: Sheet, places: number[]): Merge[] {
  let area = 0;
  return merges.flatMap(({ top, bottom, left, right }) => {
    const [first, last] = [bisectLeft(lines, top), bisectRight(lines, bottom) - 1];
    const value = lines[first] === top ? cellOf(columns[left], first) : undefined;
    if (value === undefined || last < first || right < left) return [];
    const covered = places.slice(bisectLeft(places, left), bisectRight(places, right));
    area += (last - first + 1) * covered.length;
    if (area > 2 * lines.length * places.length) throw new XmlError("its merged cells overlap");
    return { rows: [first, last], places: covered, value };
  });
}

function fill({ columns }: Sheet, { rows: [first, last], places, value }: Merge): void {
  const format = columns[places[0]].formats[first];
  const beside = columns[places[places.length - 1] + 1]?.texts;
  for (let row = first; row <= last; row++) {
    // A group's label would hide that the row is the group's subtotal.
    if (row > first && isTotalWord(beside?.[row] ?? "")) continue;
    for (const place of places) setCell(columns[place], row, value, format);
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
  return places.flatMap((place) => cellOf(columns[place], last + 1) ?? []);
}

/** One name over two columns of data, such as a first and a last name, is no group. */
function namesFollow(sheet: Sheet, row: number, groups: Merge[]): boolean {
  const grouped = new Set(groups.flatMap(({ places }) => places));
  const isNamedOnce = (place: number): boolean =>
    grouped.has(place) || [row, row + 1].some((at) => cellOf(sheet.columns[place], at) === undefined);
  const isWordOverNumber = (place: number): boolean =>
    row + 1 in sheet.columns[place].texts && row + 2 in sheet.columns[place].numbers;
  const members = groups.map((merge) => cellsUnder(sheet, merge));
  const areAlike = members.length > 1 && new Set(members.flat()).size === members[0].length;
  return placesOf(sheet).every(isNamedOnce) || [...grouped].every(isWordOverNumber) || areAlike;
}

/** As in a CSV file, a name takes its groups' only where it does not say enough alone. */
function joinHeader(sheet: Sheet, top: number, bottom: number): void {
  const columns = placesOf(sheet).map((place) => sheet.columns[place]);
  const rows = range(top, bottom + 1);
  const paths = columns.map(({ numbers, texts, formats }) => {
    const spell = spellerFor(formats, sheet.epoch);
    const names = rows.map((row) =>
      row in formats ? spell(numbers[row], row) : `${numbers[row] ?? texts[row] ?? ""}`,
    );
    return [...new Set(names.map((name) => name.trim()).filter(Boolean))];
  });
  const namesakes = group(paths, (path) => path.at(-1));
  for (const [index, column] of columns.entries()) {
    const name = paths[index].at(-1) ?? "";
    const isEnough = /\p{L}/u.test(name) && namesakes.get(name)?.length === 1;
    for (const row of rows) setCell(column, row);
    setCell(column, bottom, (isEnough ? name : paths[index].join(" ")) || undefined);
  }
}
