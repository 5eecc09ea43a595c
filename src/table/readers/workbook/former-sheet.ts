import { Pacer } from "../../../core/pacer.ts";
import { openSource } from "../bytes/source.ts";
import type { ReadOverrides } from "../options.ts";
import { chooseSheet } from "./choose-sheet.ts";
import { openWorkbook } from "./workbook.ts";

/**
 * The options for work that an earlier release saved. Those releases could choose a hidden sheet, so it is named, or
 * the work would open on another. A file that is no sound workbook is left for its reader to refuse.
 */
export async function withFormerSheet(file: Blob, read?: ReadOverrides): Promise<ReadOverrides | undefined> {
  const sheet = read?.sheet === undefined ? await hiddenChoice(file).catch(() => undefined) : undefined;
  return sheet === undefined ? read : { ...read, sheet };
}

async function hiddenChoice(file: Blob): Promise<string | undefined> {
  const pacer = new Pacer();
  const book = await openWorkbook(await openSource(file, pacer), pacer);
  const tabs = book.tabs.map((tab) => ({ ...tab, isHidden: false }));
  const { chosen } = await chooseSheet({ ...book, tabs }, undefined, [], pacer);
  return book.tabs.find(({ name, isHidden }) => isHidden && name === chosen.name)?.name;
}
