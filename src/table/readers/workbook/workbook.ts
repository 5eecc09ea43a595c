// The parts of a workbook that all its sheets share, by ECMA-376 (Office Open XML), part 1, chapter 18.
import { sum } from "d3-array";
import { InputError } from "../../../core/input-error.ts";
import type { Pacer } from "../../../core/pacer.ts";
import { checkBytes, LIMITS } from "../../limits.ts";
import { refusalOf } from "../bytes/other-formats.ts";
import { type ByteSource, bytesOf } from "../bytes/source.ts";
import { type FileEntry, openZip } from "../bytes/zip.ts";
import { type Format, formatOf } from "./formats.ts";
import { RichText, unescaped, visitXml, type XmlAttributes, XmlError } from "./xml.ts";

export interface Workbook {
  /** In the order of their tabs. A chart on a sheet of its own is not among them. */
  tabs: Tab[];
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

export interface Tab {
  name: string;
  isHidden: boolean;
  entry: FileEntry;
}

/** The attributes of a small part's elements, by the names of parent and child, such as "sheets/sheet". */
type Outline = Record<string, XmlAttributes[] | undefined>;

/** Unpacks no sheet, and no picture, chart or pivot table's copy of the data. */
export async function openWorkbook(source: ByteSource, pacer: Pacer): Promise<Workbook> {
  const archive = await openZip(new Blob([(await bytesOf(source)) as BlobPart]));
  const parts = new Map([...archive].map(([name, entry]) => [pathOf(`/${name}`), entry]));
  if (parts.has("/xl/workbook.bin"))
    throw new InputError("This is a binary Excel workbook (.xlsb). Open it and save it as .xlsx.");
  if (!parts.has("/xl/workbook.xml")) throw refusalOf("zip");

  const book = await outlineOf(parts.get("/xl/workbook.xml"), pacer);
  const links =
    (await outlineOf(parts.get("/xl/_rels/workbook.xml.rels"), pacer))["Relationships/Relationship"] ?? [];
  const [styles, strings] = ["styles", "sharedStrings"].map((type) =>
    parts.get(pathOf(links.find(({ Type }) => Type?.endsWith(type))?.Target ?? `${type}.xml`)),
  );
  const sharedSize = sum([styles, strings], (entry) => entry?.uncompressedSize);
  checkBytes(sharedSize);

  const tabs = (book["sheets/sheet"] ?? []).flatMap((sheet) => {
    const [, id] = Object.entries(sheet).find(([name]) => name.endsWith(":id")) ?? [];
    const { Type = "worksheet", Target = "" } = links.find(({ Id }) => Id === id) ?? {};
    const [name, isHidden, entry] = [
      unescaped(sheet.name),
      /hidden/i.test(sheet.state ?? ""),
      parts.get(pathOf(Target)),
    ];
    if (!entry && !isHidden) throw new XmlError(`the sheet "${name}" is absent`);
    return entry && Type.endsWith("worksheet") ? { name, isHidden, entry } : [];
  });
  return {
    tabs,
    strings: await readStrings(strings, pacer),
    formats: formatsOf(await outlineOf(styles, pacer)),
    sharedSize,
    date1904: book["workbook/workbookPr"]?.[0].date1904,
    recalculates: isTrue(book["workbook/calcPr"]?.[0].fullCalcOnLoad),
  };
}

export const isTrue = (attribute?: string): boolean => attribute === "1" || attribute === "true";

/** Names are relative to the workbook's own folder, and case does not count in them. */
function pathOf(name: string): string {
  return new URL(name.toLowerCase(), "file:///xl/").pathname;
}

const OUTLINED = /^(Relationship|sheet|workbookPr|calcPr|numFmt|xf)$/;
/** Far more than Excel allows of any of those. */
const MOST_OUTLINED = 1e6;

async function outlineOf(entry: FileEntry | undefined, pacer: Pacer): Promise<Outline> {
  const outline: Outline = {};
  const parents: string[] = [];
  const open = (name: string, attributes: () => XmlAttributes): void => {
    const path = `${parents.at(-1)}/${name}`;
    parents.push(name);
    if (!OUTLINED.test(name)) return;
    outline[path] ??= [];
    if (outline[path].push(attributes()) > MOST_OUTLINED) throw new XmlError(`it has too many of <${name}>`);
  };
  checkBytes(entry?.uncompressedSize ?? 0);
  if (entry) await visitXml(entry, { open, close: () => parents.pop() }, pacer);
  return outline;
}

/** The number format of each cell style. */
function formatsOf(styles: Outline): Format[] {
  const codes = new Map(
    styles["numFmts/numFmt"]?.map(({ numFmtId, formatCode }) => [numFmtId, unescaped(formatCode)]),
  );
  const ids = styles["cellXfs/xf"]?.map(({ numFmtId = "0" }) => numFmtId) ?? [];
  const formats = new Map([...new Set(ids)].map((id) => [id, formatOf(Number(id), codes.get(id))]));
  return ids.map((id) => formats.get(id) as Format);
}

async function readStrings(entry: FileEntry | undefined, pacer: Pacer): Promise<string[]> {
  const strings: string[] = [];
  const runs = new RichText();
  const close = (name: string, text: string): void => {
    if (name !== "si") runs.close(name, text);
    else if (strings.push(runs.take()) > LIMITS.labels)
      throw new InputError(`The workbook has more than the limit of ${LIMITS.labels / 1e6} million texts.`);
  };
  if (entry) await visitXml(entry, { close }, pacer);
  return strings;
}
