import { InputError } from "../../../core/input-error.ts";

type Format = [name: string, fix: string];

const SAVE_AS = "Open it and save it as .xlsx or CSV.";
const UNPACK = "Unpack it and use the file inside.";
const EXPORT = "Export the table from it as CSV.";
const CHOOSE = "Choose a CSV file, a workbook or a Parquet file.";

/** By the extension that `file-type` gives. */
const BINARY_FORMATS = new Map<string, Format>([
  ["ods", ["an OpenDocument spreadsheet (.ods)", SAVE_AS]],
  ["numbers", ["a Numbers spreadsheet", SAVE_AS]],
  [
    "cfb",
    [
      "an Office file that is encrypted with a password, or an old Excel workbook (.xls)",
      `Remove any password. ${SAVE_AS}`,
    ],
  ],
  ["docx", ["a Word document", "Copy the table from it and paste that."]],
  ["sqlite", ["an SQLite database", EXPORT]],
  ["arrow", ["an Arrow or Feather file", EXPORT]],
  ["avro", ["an Avro file", EXPORT]],
  ["sav", ["an SPSS file", EXPORT]],
  ...["zip", "tar", "gz", "bz2", "xz", "zst", "7z", "rar"].map((kind): [string, Format] => [
    kind,
    [`a ${kind} archive`, UNPACK],
  ]),
]);

const TEXT_FORMATS: [signature: RegExp, ...Format][] = [
  [/^\s*(<!--.*?-->\s*)*<(!doctype html|html|head|body|table|meta)[\s>]/is, "an HTML page", EXPORT],
  [/^\s*<\?xml/, "an XML file", EXPORT],
  [
    /^\s*(\[\s*)?\{\s*("[^"\n]*"\s*:|\})|^\s*\[\s*(\[\s*["\d-]|\]\s*$)/,
    "a JSON file",
    "Convert it to CSV first.",
  ],
  [/^\{\\rtf/, "a rich text (RTF) document", "Save it as plain text."],
  [/^%PDF-/, "a PDF document", CHOOSE],
  // `file-type` names only a PNG whose chunks are sound.
  [/^[^\w\s]P?NG\s/, "a PNG file", CHOOSE],
  [/^@relation\s[\s\S]*^@attribute\s/im, "a Weka ARFF file", "Open it in Weka and save it as CSV."],
  [/^version https:\/\/git-lfs/, "a Git LFS pointer", "Fetch the real file with git lfs pull."],
];

/** A zip archive is a workbook or not by its list of files, which is at its end. */
export const ZIPPED = ["xlsx", "xlsm", "xltx", "xltm", "zip"];

const START_LENGTH = 4096;
const LARGEST_CONTROL_SHARE = 0.02;
/** Line ends, padding, colour codes and the separators that databases use are the controls that text has. */
// biome-ignore lint/suspicious/noControlCharactersInRegex: they are what it looks for.
const STRANGE = /[\x02-\x08\x0e-\x1a\x1c\x1d\x7f-\x9f]/g;

/** The usual extension of a binary file. Text is not asked about, or a first column named BMI would make a bitmap. */
export async function binaryKindOf(start: Uint8Array): Promise<string | undefined> {
  if (!start.subarray(0, START_LENGTH).some((byte) => byte < 9)) return undefined;
  if ((await import("@exodus/bytes/encoding.js")).getBOMEncoding(start)) return undefined;
  const { fileTypeFromBuffer } = await import("file-type/core");
  return (await fileTypeFromBuffer(start).catch(() => undefined))?.ext;
}

export function refusalOf(kind: string): InputError {
  return refusal(...(BINARY_FORMATS.get(kind) ?? [`a ${kind.toUpperCase()} file`, CHOOSE]));
}

export function refuseTextFormats(head: string): void {
  const start = head.slice(0, START_LENGTH);
  const [, name, fix] = TEXT_FORMATS.find(([signature]) => signature.test(start)) ?? [];
  if (name && fix) throw refusal(name, fix);
  if ((start.match(STRANGE)?.length ?? 0) > Math.max(2, LARGEST_CONTROL_SHARE * start.length)) {
    throw refusal("a binary file", CHOOSE);
  }
}

function refusal(name: string, fix: string): InputError {
  return new InputError(`This is ${name}, not a table that Copse can read. ${fix}`);
}
