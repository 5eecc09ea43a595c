import { greatest, sum } from "d3-array";
import { InputError } from "../../../core/input-error.ts";
import type { Pacer } from "../../../core/pacer.ts";
import { matchName } from "../../find-column.ts";
import { quoted, quotedList } from "../../wording.ts";
import { cellsByRow, placesOf, readSheet, type Sheet } from "./sheet.ts";
import type { Tab, Workbook } from "./workbook.ts";
import { XmlError } from "./xml.ts";

/** A cover sheet often has a few lines of two cells each, such as "Author" and a name. */
const MOST_CELLS_OF_COVER = 30;
const TABLE = 2;
/** As much of each sheet as is read to choose one. */
const TOP = { rows: 100, bytes: 2 ** 20 };
const isTop = (rows: number, bytes: number): boolean => rows > TOP.rows || bytes > TOP.bytes;

export interface SheetChoice {
  chosen: Tab;
  /** The names of the sheets that have cells. A hidden one is among them only if it was chosen. */
  sheets: string[];
}

/**
 * The sheet that is `wanted`, or else the first that holds a table. Where a tree is to be applied, it is the first
 * with the most of the `expected` columns. A hidden sheet is chosen only for what no other has.
 */
export async function chooseSheet(
  book: Workbook,
  wanted: string | undefined,
  expected: string[],
  pacer: Pacer,
): Promise<SheetChoice> {
  const merits = new Map<Tab, number>();
  for (const tab of book.tabs) {
    // A faulty sheet may be the table, so no later one is preferred. If it is chosen, reading it fails again.
    const top = await readSheet(book, tab, pacer, isTop).catch((error) => {
      if (!(error instanceof XmlError)) throw error;
    });
    if (top?.columns.length === 0 && tab.entry.uncompressedSize <= TOP.bytes) continue;
    const { known, likeness } = top ? judge(top, expected) : { known: 0, likeness: TABLE };
    merits.set(tab, (TABLE + 1) * (2 * known + Number(!tab.isHidden)) + likeness);
  }
  if (merits.size === 0) throw new InputError("Every sheet of the workbook is empty.");
  const filled = [...merits.keys()];
  const names = filled.map(({ name }) => name);
  const chosen =
    wanted === undefined
      ? greatest(filled, (tab) => merits.get(tab))
      : filled[names.indexOf(matchName(names, wanted) as string)];
  if (!chosen) {
    throw new InputError(
      `There is no sheet named ${quoted(wanted ?? "")} with cells in it. The workbook has ${quotedList(names, 12)}.`,
    );
  }
  return {
    chosen,
    sheets: filled.filter((tab) => !tab.isHidden || tab === chosen).map(({ name }) => name),
  };
}

/** How many of the `expected` names it has, and how like a table it is: 0 for loose cells, 1 for a cover, or `TABLE`. */
function judge(top: Sheet, expected: string[]): { known: number; likeness: number } {
  const cells = sum(cellsByRow(top, placesOf(top)), (count) => (count > 1 ? count : 0));
  const texts = new Set(top.columns.flatMap(({ texts }) => texts));
  return {
    known: expected.filter((name) => texts.has(name)).length,
    likeness: cells > MOST_CELLS_OF_COVER ? TABLE : Number(cells > 0),
  };
}
