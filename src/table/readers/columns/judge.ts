import type { Pacer } from "../../../core/pacer.ts";
import type { Column, NumberColumn } from "../../table.ts";
import { clockOf, isClock, parseClock } from "../../values/clock.ts";
import { areBooleans, labelKey } from "../../values/labels.ts";
import { isMissingAmongNumbers } from "../../values/missing.ts";
import { readLabels } from "./categories.ts";
import type { Collector } from "./collector.ts";
import { objectionToDates, objectionToZones, readDates, scanDates } from "./dates.ts";
import { mayListChoices, objectionToNumbers, readNumbers, scanNumbers } from "./numbers.ts";
import { type Conventions, type Guidance, type Reading, valueColumn } from "./reading.ts";

/** A column in which more of the cells than this fit no type is labels, without further remark. */
const TOLERANCE = 0.5;
const DATE_NAME = /date|datum|fecha|birthday|(^|[\W_])(day|dt|dob)($|[\W_])|_(at|on)$/i;

/** A column's type is settled, but the conventions that it leaves open wait for the rest of the file. */
export interface Judgement {
  proves: Conventions;
  /** Undefined if cells that were parsed as they came turn out to need their spellings. */
  read(guidance: Guidance): Reading<Column> | undefined;
}

const NEEDS_SPELLINGS: Judgement = { proves: {}, read: () => undefined };

export async function judge(
  cells: Collector,
  known: Pick<Guidance, "given" | "trained">,
  pacer: Pacer,
): Promise<Judgement> {
  const type = known.given.type ?? known.trained?.type;
  const tolerance = type ? Infinity : TOLERANCE;
  let objection: string | undefined;

  if ((!type || type === "number") && holdsClocks(cells, type !== undefined))
    return { proves: {}, read: (guidance) => readClocks(cells, guidance) };
  // Whoever stored digits as text meant them as labels.
  if (!type && cells.isStoredAsText && cells.spellings.every((text) => /^-?[\d.]*$/.test(text)))
    return asLabels(cells);

  const isCompactDate =
    !type && DATE_NAME.test(cells.name) && allSpellings(cells, /^(19|20)\d\d[01]\d[0-3]\d$/);
  if (type === "number" || (!type && !isCompactDate && !cells.parsesDates && !isWordedBoolean(cells))) {
    const scan = await scanNumbers(cells, tolerance, pacer);
    objection = scan && !type ? objectionToNumbers(cells, scan) : undefined;
    if (scan && objection === undefined) {
      const mayBeLists = !type && !known.given.decimal && mayListChoices(cells);
      const read = (guidance: Guidance) => {
        const { elsewhere, delimiter } = guidance;
        if (mayBeLists && (elsewhere.decimal ?? (delimiter === "," ? "." : ",")) === ".") {
          const why =
            "cells such as 1,3 were taken for lists of choices. Set the decimal mark if they are numbers.";
          return asLabels(cells, why).read(guidance);
        }
        const reading = readNumbers(cells, scan, guidance);
        if (cells.parsed > 0 && cells.mark && cells.mark !== (reading.column.decimal ?? "."))
          return undefined;
        if (!type && maySpellSerialDates(cells)) {
          reading.notes.push(
            "these may be a spreadsheet's serial numbers for dates. Set the column's type to date to show them so.",
          );
        }
        return reading;
      };
      return { proves: { decimal: mayBeLists ? undefined : scan.proved }, read };
    }
  }
  if (cells.parsed > 0 && !cells.parsesDates) return NEEDS_SPELLINGS;

  if (type === "date" || !type) {
    const scan = await scanDates(cells, { tolerance, takesNumbers: type === "date" || isCompactDate }, pacer);
    const doubt = scan && !type ? objectionToDates(cells, scan) : undefined;
    if (scan && doubt === undefined) {
      return { proves: { dateOrder: scan.proved }, read: (guidance) => readDates(cells, scan, guidance) };
    }
    objection ||= doubt;
  }
  return asLabels(cells, objection || (type ? undefined : objectionToZones(cells)));
}

function asLabels(cells: Collector, objection?: string): Judgement {
  if (cells.parsed > 0) return NEEDS_SPELLINGS;
  const read = (guidance: Guidance) => {
    const { column, notes } = readLabels(cells, guidance);
    return { column, notes: objection ? [objection, ...notes] : notes };
  };
  return { proves: {}, read };
}

function allSpellings({ spellings }: Collector, pattern: RegExp): boolean {
  return (
    spellings.every((text) => pattern.test(text) || isMissingAmongNumbers(text)) &&
    spellings.some((text) => pattern.test(text))
  );
}

/** From 1954 to 2064 under a date's name, and otherwise only from 2009 to 2031. */
function maySpellSerialDates(cells: Collector): boolean {
  if (DATE_NAME.test(cells.name)) return allSpellings(cells, /^[2-5]\d{4}(\.\d+)?$/);
  return cells.spellings.length > 10 && allSpellings(cells, /^4[0-7]\d{3}$/);
}

/** Ones and zeros with a "yes" or "FALSE" among them. */
function isWordedBoolean({ spellings }: Collector): boolean {
  if (spellings.length > 40) return false;
  const keys = spellings.filter((text) => !isMissingAmongNumbers(text)).map(labelKey);
  return keys.some((key) => key !== "0" && key !== "1") && areBooleans(keys);
}

/** Unless the column is known to be numbers, one cell such as the titre 1:80 shows that it holds something else. */
function holdsClocks({ spellings, parsed }: Collector, isKnown: boolean): boolean {
  const fits = (text: string): boolean => isClock(text) || isMissingAmongNumbers(text);
  return parsed === 0 && (isKnown || spellings.every(fits)) && spellings.some(isClock);
}

function readClocks(cells: Collector, { trained }: Guidance): Reading<NumberColumn> {
  const clock = trained?.clock ?? clockOf(cells.spellings.filter(isClock));
  const values = Float64Array.from(cells.spellings, (text) => parseClock(text, clock));
  return valueColumn(cells, { type: "number", clock }, values, []);
}
