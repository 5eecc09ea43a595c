// The parts of a workbook that all its sheets share, by ECMA-376 (Office Open XML), part 1, chapter 18.
import { InputError } from "../../../core/input-error.ts";
import type { Pacer } from "../../../core/pacer.ts";
import { checkBytes, LIMITS } from "../../limits.ts";
import { refusalOf } from "../bytes/other-formats.ts";
import { openZip, type ZipEntry } from "../bytes/zip.ts";
import { type Format, formatOf } from "./formats.ts";
import { RichText, type Tags, tagsOf, unescaped, XmlError } from "./xml.ts";

export interface Workbook {
  /** In the order of their tabs. A chart on a sheet of its own is not among them. */
  sheets: SheetPart[];
  /** The texts and the formats that cells refer to by number. */
  strings: string[];
  formats: Format[];
  /** The bytes that those two were unpacked from. */
  sharedSize: number;
  /** Its days count from 1904, and not from 1900, if this attribute is true. */
  date1904?: string;
  /** Its writer did not work out the formulas, and asks Excel to. */
  recalculates: boolean;
}

export interface SheetPart {
  name: string;
  isHidden: boolean;
  entry: ZipEntry;
}

interface Relationship {
  id?: string;
  type?: string;
  path: string;
}

/** Calls `visit` at each tag of a part, if there is such a part. */
type Walk = (part: ZipEntry | undefined, root: string, visit: (tag: Tags) => void) => Promise<void>;

/** Unpacks no sheet, and no picture, chart or pivot table's copy of the data. */
export async function openWorkbook(archive: Uint8Array, pacer: Pacer): Promise<Workbook> {
  const parts = new Map([...openZip(archive)].map(([name, part]) => [pathOf(`/${name}`), part]));
  if (parts.has("/xl/workbook.bin"))
    throw new InputError("This is a binary Excel workbook (.xlsb). Open it and save it as .xlsx.");
  if (!parts.has("/xl/workbook.xml")) throw refusalOf("zip");

  let sharedSize = 0;
  const walk: Walk = async (part, root, visit) => {
    if (!part) return;
    sharedSize += part.size;
    checkBytes(sharedSize);
    for await (const tags of tagsOf(part, root, pacer)) while (tags.next()) visit(tags);
  };
  const related = await readRelationships(parts.get("/xl/_rels/workbook.xml.rels"), walk);
  const shared = (name: string): ZipEntry | undefined =>
    parts.get(related.find(({ type }) => type === name)?.path ?? pathOf(`${name}.xml`));

  const book: Pick<Workbook, "sheets" | "date1904" | "recalculates"> = { sheets: [], recalculates: false };
  await walk(parts.get("/xl/workbook.xml"), "workbook", (tag) => {
    if (tag.name === "workbookPr") book.date1904 ??= tag.attribute("date1904");
    if (tag.name === "calcPr") book.recalculates = tag.flag("fullCalcOnLoad");
    if (tag.name !== "sheet") return;
    const name = unescaped(tag.attribute("name"));
    const { type = "worksheet", path = "" } = related.find(({ id }) => id === tag.attribute("id")) ?? {};
    const [entry, isHidden] = [parts.get(path), /hidden/i.test(tag.attribute("state") ?? "")];
    if (type !== "worksheet") return;
    if (entry) book.sheets.push({ name, isHidden, entry });
    else if (!isHidden) throw new XmlError(`the sheet "${name}" is absent`);
  });
  const formats = await readFormats(shared("styles"), walk);
  const strings = await readStrings(shared("sharedStrings"), walk);
  return { ...book, formats, strings, sharedSize };
}

/** Names are relative to the workbook's own folder, and case does not count in them. */
function pathOf(name: string): string {
  const path = name.replaceAll("\\", "/").toLowerCase();
  return (path.startsWith("/") ? path : `/xl/${path}`).replace(/\/(xl\/\.)?\.?\//, "/");
}

async function readRelationships(part: ZipEntry | undefined, walk: Walk): Promise<Relationship[]> {
  const related: Relationship[] = [];
  await walk(part, "Relationships", (tag) => {
    if (tag.name !== "Relationship") return;
    const type = tag.attribute("Type")?.split("/").at(-1);
    related.push({ id: tag.attribute("Id"), type, path: pathOf(unescaped(tag.attribute("Target"))) });
  });
  return related;
}

/** The number format of each cell style. */
async function readFormats(part: ZipEntry | undefined, walk: Walk): Promise<Format[]> {
  const codes = new Map<number, string>();
  const ids: number[] = [];
  let list = "";
  await walk(part, "styleSheet", (tag) => {
    const id = Number(tag.attribute("numFmtId") ?? 0);
    if (/^(numFmts|cellStyleXfs|cellXfs|dxfs)$/.test(tag.name)) list = tag.name;
    else if (list === "numFmts" && tag.name === "numFmt")
      codes.set(id, unescaped(tag.attribute("formatCode")));
    else if (list === "cellXfs" && tag.name === "xf") ids.push(id);
  });
  const formats = new Map([...new Set(ids)].map((id) => [id, formatOf(id, codes.get(id))]));
  return ids.map((id) => formats.get(id) as Format);
}

async function readStrings(part: ZipEntry | undefined, walk: Walk): Promise<string[]> {
  // Each string is whole only when the next begins, so the first that is taken is none.
  const strings: string[] = [];
  const runs = new RichText();
  await walk(part, "sst", (tag) => {
    if (tag.name !== "si") runs.add(tag);
    else if (strings.push(runs.take()) > LIMITS.labels)
      throw new InputError(`The workbook has more than the limit of ${LIMITS.labels / 1e6} million texts.`);
  });
  strings.push(runs.take());
  strings.shift();
  return strings;
}
