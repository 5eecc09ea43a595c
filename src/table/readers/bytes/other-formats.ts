import { InputError } from "../../../core/input-error.ts";
import { createDecoder } from "./decoder.ts";

type Format = [signature: RegExp, name: string, fix: string];

const SAVE_AS = "Open it and save the sheet as CSV.";
const UNPACK = "Unpack it and use the CSV file inside.";
const EXPORT = "Export the table from it as CSV.";
const CHOOSE = "Choose a file that holds the table as text.";

/** Matched against the first bytes, written as `%XX` unless they are printable ASCII. */
const BINARY_FORMATS: Format[] = [
  [/^PK%03%04.*opendocument\.spreadsheet/, "an OpenDocument spreadsheet (.ods)", SAVE_AS],
  [/^PK%03%04.*word\/(document|_rels)/, "a Word document", "Copy the table from it and paste that."],
  [/^PK%03%04.*(xl\/|\[Content_Types\])/, "an Excel workbook (.xlsx)", SAVE_AS],
  [/^PK%03%04.*\.iwa/, "a Numbers spreadsheet", EXPORT],
  [/^PK%0[35]%0[46]/, "a zip archive", UNPACK],
  [/^%d0%cf%11%e0/, "an Excel workbook (.xls) or another Office file", SAVE_AS],
  [/^PAR1%/, "a Parquet file", EXPORT],
  [/^(ARROW1|FEA1)%00/, "an Arrow or Feather file", EXPORT],
  [/^Obj%01/, "an Avro file", EXPORT],
  [/^SQLite format 3%00/, "an SQLite database", EXPORT],
  [/^%00%01%00%00Standard (Jet|ACE)/, "an Access database", EXPORT],
  [/^\$FL[23]@/, "an SPSS file", EXPORT],
  [/^<stata_dta>/, "a Stata file", EXPORT],
  [/^((%00){12}%c2%ea%81|HEADER RECORD\*{7})/, "a SAS file", EXPORT],
  [/^(RD[AX][23]%0a|X%0a%00%00%00)/, "an R data file", EXPORT],
  [/^(%89HDF|MATLAB \d\.\d MAT)/, "an HDF5 or MATLAB file", EXPORT],
  [/^(%93NUMPY|%80%0[2-5])/, "a NumPy or pickle file", EXPORT],
  [/^%25PDF-/, "a PDF document", CHOOSE],
  [/^%89PNG/, "a PNG picture", CHOOSE],
  [/^%ff%d8%ff/, "a JPEG picture", CHOOSE],
  [/^(GIF8[79]a|RIFF.{4,12}WEBP|II\*%00|MM%00\*)/, "a picture", CHOOSE],
  [/^BZh\d1AY/, "a bzip2 archive", UNPACK],
  [/^%fd7zXZ/, "an xz archive", UNPACK],
  [/^\(%b5\/%fd/, "a Zstandard archive", UNPACK],
  [/^(7z%bc%af|Rar!%1a)/, "a 7-Zip or RAR archive", UNPACK],
  [/^%1f%8b/, "a gzip archive inside another", UNPACK],
  [/^.{250,770}%00ustar/, "a tar archive", UNPACK],
  [/^(%ff%fe%00%00|%00%00%fe%ff)/, "UTF-32 text", "Save it again as UTF-8."],
];

const TEXT_FORMATS: Format[] = [
  [/^\s*(<!--.*?-->\s*)*<(!doctype html|html|head|body|table|meta)[\s>]/is, "an HTML page", EXPORT],
  [/^\s*<\?xml/, "an XML file", EXPORT],
  [
    /^\s*(\[\s*)?\{\s*("[^"\n]*"\s*:|\})|^\s*\[\s*(\[\s*["\d-]|\]\s*$)/,
    "a JSON file",
    "Convert it to CSV first.",
  ],
  [/^\{\\rtf/, "a rich text (RTF) document", "Save it as plain text."],
  [/^@relation\s[\s\S]*^@attribute\s/im, "a Weka ARFF file", "Open it in Weka and save it as CSV."],
  [/^version https:\/\/git-lfs/, "a Git LFS pointer", "Fetch the real file with git lfs pull."],
];

const SIGNATURE_LENGTH = 4096;
const LARGEST_CONTROL_SHARE = 0.02;

export function refuseBinaryFormats(start: Uint8Array): void {
  const spell = (byte: number) =>
    byte < 0x20 || byte > 0x7e || byte === 0x25
      ? `%${byte.toString(16).padStart(2, "0")}`
      : String.fromCharCode(byte);
  refuse(BINARY_FORMATS, Array.from(start.subarray(0, SIGNATURE_LENGTH), spell).join(""));
}

export function refuseTextFormats(start: Uint8Array, encoding: string): void {
  const text = createDecoder(encoding).decode(start.subarray(0, SIGNATURE_LENGTH));
  refuse(TEXT_FORMATS, text);
  // Line ends, padding, colour codes and the separators that databases use are the controls that text has.
  const controls = text.replace(/[\t-\r]|\P{Cc}/gu, "");
  const strange = [...controls].filter((control) => !"\0\x01\x1b\x1e\x1f".includes(control));
  if (strange.length > Math.max(2, LARGEST_CONTROL_SHARE * text.length)) {
    throw new InputError(`This is a binary file, not CSV text. ${CHOOSE}`);
  }
}

function refuse(formats: Format[], start: string): void {
  const format = formats.find(([signature]) => signature.test(start));
  if (format) throw new InputError(`This is ${format[1]}, not a CSV file that Copse can read. ${format[2]}`);
}
