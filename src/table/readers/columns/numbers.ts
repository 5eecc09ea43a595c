import type { Pacer } from "../../../core/pacer.ts";
import type { ColumnSchema, DecimalMark, Form } from "../../table.ts";
import { isAlwaysMissing, isMissingAmongNumbers } from "../../values/missing.ts";
import {
  DECIMAL_MARKS,
  formBeyondAscii,
  isCode,
  isMeasure,
  numeralValue,
  splitReading,
  toAscii,
} from "../../values/number.ts";
import { areMixedUnits } from "../../values/units.ts";
import { quotedList } from "../../wording.ts";
import { labelAmongCodes } from "./codes.ts";
import type { Collector } from "./collector.ts";
import { type Conventions, type Reading, valueColumn } from "./reading.ts";
import { areSlips, type SpellingScan, scanSpellings } from "./spelling-scan.ts";

/** With no more different values than this, a column of whole numbers may as well be a list of labels. */
const FEW_VALUES = 10;
/** With more than this, they are amounts, and a word among them can only stand for a missing one. */
const MOST_CODES = 60;
const SAMPLE_ROWS = 5000;
/** A label in this many cells is no slip. */
const RECURRING = 2;
const VERSION_NAME = /(^|[\W_])(version|ver|release|section|chapter|code|icd\d*)$/i;

export interface NumberScan extends SpellingScan<DecimalMark> {
  units: string[];
  forms: Set<Form>;
  /** The decimal mark that more cells need than need the other. */
  proved?: DecimalMark;
}

export async function scanNumbers(cells: Collector, pacer: Pacer): Promise<NumberScan | undefined> {
  const units = new Set<string>();
  const forms = new Set<Form>(cells.isGuarded ? ["guarded"] : []);
  const split = (text: string) => {
    const numeral = splitReading(text);
    if (!numeral) return undefined;
    const { digits, unit, minus, beyond } = numeral;
    if (digits === "Infinity") forms.add("infinite");
    else units.add(unit);
    if (minus && minus !== "leading minus") forms.add(minus);
    if (beyond) forms.add("limit");
    if (toAscii(text) !== text) forms.add(formBeyondAscii(text));
    return numeral;
  };
  const scan = await scanSpellings(cells, DECIMAL_MARKS, { split, value: numeralValue }, pacer);
  if (!scan) return undefined;
  const lead = scan.readable["."] - scan.readable[","];
  return {
    ...scan,
    units: [...units],
    forms,
    proved: lead === 0 ? undefined : DECIMAL_MARKS[Number(lead < 0)],
  };
}

/** Undefined if the column holds numbers. Otherwise why not, or "" where nobody would wonder. */
export function objectionToNumbers(
  cells: Collector,
  { values, filled, units }: NumberScan,
): string | undefined {
  const { spellings, counts } = cells;
  const either = values["."].map((value, code) => (Number.isNaN(value) ? values[","][code] : value));
  const numbers = either.filter((value) => !Number.isNaN(value));
  // "None" and "NV" mean "missing" among numbers, but there are none here.
  const isWord = (text: string) => /\p{L}/u.test(text) && !isAlwaysMissing(text) && !/^na$/i.test(text);
  if (numbers.length === 0) return filled > 0 || spellings.some(isWord) ? "" : undefined;
  const exact =
    numbers.length > MOST_CODES
      ? numbers
      : either.filter((value, code) => !Number.isNaN(value) && !isLimit(spellings[code]));
  const hasFractions = cells.mark !== undefined || exact.some((value) => !Number.isInteger(value));
  const code = hasFractions ? findVersion(cells) : cells.spellings.findIndex(isCode);
  if (code >= 0)
    return `values such as ${cells.example(code)} are codes that would lose digits as numbers, so they were kept as labels.`;

  const isVaried = hasFractions || exact.length > FEW_VALUES;
  const differentValues =
    hasFractions || cells.parsed === 0
      ? exact.length
      : new Set([...exact, ...(cells.numbers?.subarray(0, SAMPLE_ROWS) ?? [])]).size;
  // "60-" and "<18" are bands, unless they lie among measurements.
  const isMeasured = hasFractions || exact.length > MOST_CODES;
  const bands = isMeasured ? 0 : spellings.filter((text) => /\d-$/.test(text) || isLimit(text)).length;
  if (bands > 0 && (differentValues <= FEW_VALUES || bands >= numbers.length - 1)) return "";
  const isLabel = (text: string, code: number): boolean =>
    code > 0 &&
    counts[code] >= RECURRING &&
    Number.isNaN(either[code]) &&
    (!isMissingAmongNumbers(text) ||
      /^nv$/i.test(text) ||
      (/^(none|nil)$/i.test(text) && !exact.includes(0)));
  const label = !hasFractions && differentValues <= MOST_CODES ? spellings.findIndex(isLabel) : -1;
  if (label >= 0)
    return `${cells.example(label)} recurs among a few whole numbers, so all were kept as labels. Set the column's type to number if it means "missing".`;

  const signs = units.filter(Boolean);
  if (areMixedUnits(signs))
    return `the numbers have different units (${quotedList(signs)}), so they were kept as labels.`;
  if (signs.some(isMeasure) && !isVaried) return "";

  const unreadable = cells.unreadable(either);
  const named = hasFractions || signs.length > 0 ? undefined : labelAmongCodes(cells, unreadable, numbers);
  if (named)
    return `${cells.example(named)} is a label among whole numbers, so all were kept as labels. Set the column's type to number if it means "missing".`;
  const slips = cells.countOf(unreadable);
  if (slips === 0 || (areSlips(slips, filled) && (isVaried || slips === unreadable.length))) return undefined;
  if (!isVaried && slips > filled / 4) return "";
  return `${cells.suchAs(unreadable)} could not be read as a number, so all were kept as labels. Set the column's type to number to read the rest.`;
}

const isLimit = (text: string): boolean => /^[<>≤≥]\D*\d/.test(text);

/** Ticked boxes, as in "1,3", which would otherwise be read with a decimal comma. */
export function mayListChoices({ spellings, mark }: Collector): boolean {
  if (mark === "." || spellings.length > 5 * MOST_CODES) return false;
  const lists = spellings.filter((text) => !isMissingAmongNumbers(text)).map((text) => text.split(/, ?/));
  const isList = (items: string[]): boolean =>
    items.every((item) => /^[1-9]\d?$/.test(item)) && new Set(items).size === items.length;
  // Boxes are numbered from 1 up, but for codes such as 99, so the 75 of "2,75" is none.
  const boxes = [...new Set(lists.flat())].map(Number);
  const areBoxes = boxes.every((box) => box <= Math.max(20, 2 * boxes.length) || box >= 88);
  return areBoxes && lists.some((items) => items.length > 1) && lists.every(isList);
}

/** Version 1.10 is not version 1.1. */
function findVersion({ plan, spellings }: Collector): number {
  return VERSION_NAME.test(plan.name) ? spellings.findIndex((text) => /^\d+\.\d*[1-9]0$/.test(text)) : -1;
}

export function readNumbers(cells: Collector, scan: NumberScan, file: Conventions): Reading {
  const { values, units, proved } = scan;
  const { given, trained } = cells.plan;
  const notes: string[] = [];
  const twoWays = values["."].findIndex((value, code) => Math.abs(value - values[","][code]) > 0);
  const isAmbiguous = twoWays >= 0 && !given.decimal && !proved;
  const decimal =
    given.decimal ??
    proved ??
    file.unlearned?.decimal ??
    trained?.decimal ??
    likelyMark(cells, twoWays, file);
  const [read, other] = [values[decimal], values[decimal === "." ? "," : "."]];

  if (isAmbiguous && !trained?.decimal && isWorthAsking(cells.spellings[twoWays], decimal, file)) {
    notes.push(
      `${cells.example(twoWays)} was read as ${read[twoWays]}, but could mean ${other[twoWays]}. Set the decimal mark if it does.`,
    );
  } else if (decimal === "," && proved && !given.decimal) notes.push("read the comma as the decimal mark.");
  // In a file that several people typed, some spellings make sense only with the other mark.
  const mixed = given.decimal
    ? []
    : cells.codesWhere((code) => Number.isNaN(read[code]) && !Number.isNaN(other[code]));
  for (const code of mixed) read[code] = other[code];
  if (mixed.length > 0)
    notes.push(
      `both decimal marks occur: ${cells.suchAs(mixed)} had the other one, and ${cells.example(mixed[0])} was read as ${read[mixed[0]]}.`,
    );
  notes.push(...unitNotes(units, trained));
  const limit = cells.spellings.findIndex((text, code) => isLimit(text) && !Number.isNaN(read[code]));
  if (limit >= 0)
    notes.push(
      `read values beyond a limit as just past it or half of it, so ${cells.example(limit)} is ${read[limit]}.`,
    );
  const infinite = cells.codesWhere((code) => Math.abs(read[code]) === Infinity);
  if (infinite.length > 0)
    notes.push(
      `${cells.suchAs(infinite)} stayed infinite, beyond every threshold and outside the range shown.`,
    );

  const signs = units.filter(Boolean);
  const usesMark = proved || twoWays >= 0;
  const forms = [...scan.forms, ...(mixed.length > 0 ? (["other mark"] as const) : [])];
  const thousands = thousandsOf(cells.spellings, read, decimal);
  const schema = {
    type: "number",
    ...(usesMark && { decimal }),
    ...(thousands.length > 0 && { thousands }),
    ...(thousands.includes(".") && pointedIn(cells, read)),
    ...(signs.length > 0 && { units: signs }),
    ...(forms.length > 0 && { forms }),
    ...(isAmbiguous && !file.decimal && { ambiguous: true }),
  } as const;
  return valueColumn(cells, schema, read, notes);
}

function thousandsOf(spellings: string[], values: Float64Array, decimal: DecimalMark): string[] {
  const marks = new Set<string>();
  for (let code = 1; code < spellings.length; code++) {
    const mark = Math.abs(values[code]) >= 500 && /\d([.,' ])\d\d/.exec(toAscii(spellings[code]))?.[1];
    if (mark && mark !== decimal) marks.add(mark);
  }
  return [...marks];
}

function pointedIn({ spellings, numbers }: Collector, values: Float64Array): Pick<ColumnSchema, "pointed"> {
  const cells = spellings.filter((text) => /^-?[1-9]\d{0,2}\.\d{3}$/.test(text));
  const below = 10 ** cells.reduce((most, text) => Math.max(most, text.replace("-", "").indexOf(".")), 0);
  const isSmall = (value: number): boolean => Math.abs(value) >= 1 && Math.abs(value) < below;
  const small = [...values.filter(isSmall), ...(numbers?.filter(isSmall) ?? [])];
  if (small.length === 0) return cells.length > 0 ? { pointed: { below } } : {};
  const hasRound = cells.some((text) => text.endsWith(".000"));
  const beside = small.every(Number.isInteger) ? (hasRound ? "round" : "whole") : "fractions";
  return { pointed: { below, beside } };
}

/** For a column in which every separator is followed by three digits, as in 1.234 or 1,234. */
function likelyMark({ spellings, mark }: Collector, twoWays: number, file: Conventions): DecimalMark {
  if (twoWays < 0) return mark ?? ".";
  if (file.decimal) return file.decimal;
  // 950 beside 1.200: a program that drops the zeros of 950.000 would not keep those of 1.200.
  const groups =
    spellings.some((text) => /^\d{2,3}$/.test(text)) && spellings.some((text) => /[.,]\d\d0$/.test(text));
  if (!spellings[twoWays].includes(",")) return groups && file.delimiter === ";" ? "," : ".";
  return groups || file.delimiter !== ";" ? "." : ",";
}

/** Nobody doubts 1.234 in an ordinary file, or a decimal point that the file's other columns bear out. */
function isWorthAsking(spelling: string, decimal: DecimalMark, file: Conventions): boolean {
  if (decimal === ",") return true;
  return !file.decimal && (file.delimiter === ";" || spelling.includes(","));
}

function unitNotes(units: string[], trained?: ColumnSchema): string[] {
  const signs = units.filter(Boolean);
  if (signs.length === 0 && trained?.units?.includes("%"))
    return [
      "the tree learned percentages, where 12.5% is 12.5. These have no % sign: check that they are not shares of 1.",
    ];
  if (signs.length === 0) return [];
  if (signs.includes("%") && trained && !trained.units)
    return [
      "the tree learned numbers without a % sign, and here 12.5% is 12.5. Check that it did not learn shares of 1.",
    ];
  if (signs.length > 1)
    return [`the numbers are marked ${quotedList(signs)}. The marks were dropped and nothing was converted.`];
  if (signs[0] !== "%") return [`dropped ${quotedList(signs)} from the numbers.`];
  return [
    `read percentages as written, so 12.5% is 12.5${units.length > 1 ? ", although some numbers have no % sign" : ""}.`,
  ];
}
