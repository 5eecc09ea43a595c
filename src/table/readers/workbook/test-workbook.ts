// Workbooks for the tests and benchmarks, made in memory.
import { strToU8, zipSync } from "fflate";
import { lettersOf } from "./sheet.ts";

/** `format` is a code such as "0.0%", and `iso` a date or time as text. A formula without a `value` is unsaved. */
export type TestCell =
  string | number | boolean | null | { value?: number; iso?: string; formula?: string; format?: string };

/** Its rows, or the XML inside its `sheetData`. */
type Rows = TestCell[][] | string;

export type TestSheet = Rows | { rows: Rows; merges?: string[]; isHidden?: boolean };

interface Extras {
  /** XML to add to the workbook's own, such as `<workbookPr date1904="1"/>`. */
  settings?: string;
  /** Files to add to the archive, or to replace in it. */
  parts?: Record<string, Uint8Array>;
}

const RELATION = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
const FIRST_CUSTOM_FORMAT = 164;

const escaped = (text: string): string => text.replace(/[<&"]/g, (mark) => `&#${mark.charCodeAt(0)};`);

export function workbookOf(
  sheets: Record<string, TestSheet>,
  { settings = "", parts }: Extras = {},
): Uint8Array {
  const formats: string[] = [];
  const styleOf = (format?: string): number =>
    format ? formats.indexOf(format) + 1 || formats.push(format) : 0;
  const listed = Object.entries(sheets).map(([name, sheet], index) => {
    const {
      rows,
      merges = [],
      isHidden,
    } = typeof sheet === "object" && "rows" in sheet ? sheet : { rows: sheet };
    const data =
      typeof rows === "string" ? rows : rows.map((cells, row) => rowXml(cells, row + 1, styleOf)).join("");
    const [id, path] = [`r${index}`, `worksheets/sheet${index + 1}.xml`];
    return {
      path,
      tab: `<sheet name="${name}" state="${isHidden ? "hidden" : "visible"}" r:id="${id}"/>`,
      link: `<Relationship Id="${id}" Type="${RELATION}/worksheet" Target="${path}"/>`,
      xml: `<worksheet><sheetData>${data}</sheetData><mergeCells>${each(merges, (ref) => `<mergeCell ref="${ref}"/>`)}</mergeCells></worksheet>`,
    };
  });
  const codes = each(
    formats,
    (code, index) => `<numFmt numFmtId="${FIRST_CUSTOM_FORMAT + index}" formatCode="${escaped(code)}"/>`,
  );
  const styles = each(formats, (_, index) => `<xf numFmtId="${FIRST_CUSTOM_FORMAT + index}"/>`);
  const files = [
    [
      "workbook.xml",
      `<workbook xmlns:r="${RELATION}">${settings}<sheets>${each(listed, ({ tab }) => tab)}</sheets></workbook>`,
    ],
    ["_rels/workbook.xml.rels", `<Relationships>${each(listed, ({ link }) => link)}</Relationships>`],
    [
      "styles.xml",
      `<styleSheet><numFmts>${codes}</numFmts><cellXfs><xf numFmtId="0"/>${styles}</cellXfs></styleSheet>`,
    ],
    ...listed.map(({ path, xml }) => [path, xml]),
  ];
  const root = `<Relationships><Relationship Id="w" Type="${RELATION}/officeDocument" Target="xl/workbook.xml"/></Relationships>`;
  return zipSync(
    {
      "_rels/.rels": strToU8(root),
      ...Object.fromEntries(files.map(([path, xml]) => [`xl/${path}`, strToU8(xml)])),
      ...parts,
    },
    { level: 1 },
  );
}

function each<Item>(items: Item[], xml: (item: Item, index: number) => string): string {
  return items.map(xml).join("");
}

function rowXml(cells: TestCell[], line: number, styleOf: (format?: string) => number): string {
  const cellXml = (cell: TestCell, place: number): string => {
    const start = `<c r="${lettersOf(place)}${line}"`;
    if (cell === null) return "";
    if (typeof cell === "string") return `${start} t="inlineStr"><is><t>${escaped(cell)}</t></is></c>`;
    if (typeof cell === "boolean") return `${start} t="b"><v>${Number(cell)}</v></c>`;
    if (typeof cell === "number") return `${start}><v>${cell}</v></c>`;
    const { value = "", iso, formula, format } = cell;
    return `${start} s="${styleOf(format)}"${iso ? ' t="d"' : ""}>${formula ? `<f>${formula}</f>` : ""}<v>${iso ?? value}</v></c>`;
  };
  return `<row r="${line}">${each(cells, cellXml)}</row>`;
}
