import type { ReactElement } from "react";
import type { TableInfo } from "../../runtime/workers/protocol.ts";
import type { ColumnPreview } from "../../study/problem/preview.ts";
import type { ReadOverrides } from "../../table/readers/options.ts";
import { NumberField } from "../../ui/NumberField.tsx";
import { Select } from "../../ui/Select.tsx";
import { Switch } from "../../ui/Switch.tsx";

const CHOICES = {
  encoding: {
    "utf-8": "UTF-8",
    "utf-16le": "UTF-16 LE",
    "utf-16be": "UTF-16 BE",
    "windows-1252": "Western (Windows)",
    macintosh: "Western (Mac)",
    ibm850: "Western (DOS)",
    "iso-8859-15": "Western (ISO-8859-15)",
    "windows-1250": "Central European",
    "iso-8859-2": "Central European (ISO)",
    "windows-1257": "Baltic",
    "windows-1254": "Turkish",
    "windows-1253": "Greek",
    "windows-1251": "Cyrillic (Windows)",
    "koi8-r": "Cyrillic (KOI8-R)",
    ibm866: "Cyrillic (DOS)",
    "windows-1255": "Hebrew",
    "windows-1256": "Arabic",
    "windows-874": "Thai",
    "windows-1258": "Vietnamese",
    gb18030: "Chinese (GB)",
    big5: "Chinese (Big5)",
    shift_jis: "Japanese (Shift JIS)",
    "euc-jp": "Japanese (EUC)",
    "euc-kr": "Korean",
  },
  delimiter: {
    ",": "Comma",
    ";": "Semicolon",
    "\t": "Tab",
    "|": "Pipe",
    " ": "Spaces",
    ":": "Colon",
    "^": "Caret",
    "~": "Tilde",
  },
  quote: { '"': 'Double "', "'": "Single '" },
  decimal: { ".": "Point 1.5", ",": "Comma 1,5" },
  dateOrder: { dmy: "Day first", mdy: "Month first", ymd: "Year first" },
} satisfies Record<string, Record<string, string>>;

type Reading = Partial<Record<keyof typeof CHOICES, string>>;

interface OverridesProps {
  overrides: ReadOverrides;
  /** How the file was read, to show what "Auto" came to. */
  info?: TableInfo;
  columns?: ColumnPreview[];
  /** Known even where the chosen sheet gives no table. */
  isWorkbook: boolean;
  onChange: (change: ReadOverrides) => void;
}

export function Overrides({
  overrides,
  info,
  columns = [],
  isWorkbook,
  onChange,
}: OverridesProps): ReactElement {
  /** `readings` say what was guessed, for the whole file or for each column. */
  function select(key: keyof typeof CHOICES, label: string, readings: (Reading | undefined)[]): ReactElement {
    const names: Record<string, string> = CHOICES[key];
    const value = overrides[key];
    const guesses = [...new Set(readings.map((reading) => reading?.[key]))].flatMap((guess) =>
      guess ? (names[guess] ?? JSON.stringify(guess)) : [],
    );
    const auto =
      value === undefined && guesses.length > 0
        ? `Auto: ${guesses.length > 1 ? "by column" : guesses[0]}`
        : "Auto";
    const options = Object.entries({ "": auto, ...names }).map(([value, label]) => ({ value, label }));
    return (
      <Select
        label={label}
        value={value ?? ""}
        options={options}
        onChange={(chosen) => onChange({ [key]: chosen || undefined })}
      />
    );
  }

  const number = (key: "headerLine" | "firstYear", guess?: number | string) => ({
    min: 0,
    integer: true,
    value: overrides[key],
    placeholder: guess === undefined ? "Auto" : `Auto: ${guess}`,
    onChange: (value: number) => onChange({ [key]: value }),
    onClear: () => onChange({ [key]: undefined }),
  });
  const format = isWorkbook ? "xlsx" : (info?.format ?? "csv");
  const firstYear = overrides.firstYear ?? columns.find((column) => column.firstYear)?.firstYear;

  return (
    <fieldset className="overrides" aria-label="How to read the file">
      {format === "csv" && (
        <>
          {select("encoding", "Encoding", [info])}
          {select("delimiter", "Delimiter", [info])}
          {select("quote", "Quote", [info])}
        </>
      )}
      {format !== "parquet" && (
        <NumberField
          label="Header line"
          hint="The line that holds the column names, or 0 if there is none"
          {...number("headerLine", info && (info.headerLine || "none"))}
        />
      )}
      {select("decimal", "Decimal mark", columns)}
      {select("dateOrder", "Date order", columns)}
      {firstYear !== undefined && (
        <NumberField
          label="First year"
          hint="The earliest that a two-digit year can mean"
          {...number("firstYear", firstYear)}
        />
      )}
      <Switch
        label="Every row"
        hint="Keep rows that look like totals, or have only missing values"
        checked={overrides.everyRow ?? false}
        onChange={(isOn) => onChange({ everyRow: isOn || undefined })}
      />
      <Switch
        label="N/A is missing"
        hint="Switch off to keep such words, and codes like −999"
        checked={overrides.missingWords ?? true}
        onChange={(isOn) => onChange({ missingWords: isOn ? undefined : false })}
      />
    </fieldset>
  );
}
