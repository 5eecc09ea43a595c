import type { Pacer } from "../../../core/pacer.ts";
import { clockOf, isClock, parseClock } from "../../values/clock.ts";
import { areBooleans, labelKey } from "../../values/labels.ts";
import { isMissingAmongNumbers } from "../../values/missing.ts";
import { readLabels } from "./categories.ts";
import { areStoredCodes } from "./codes.ts";
import type { Collector } from "./collector.ts";
import { objectionToDates, objectionToZones, readDates, scanDates } from "./dates.ts";
import { mayListChoices, objectionToNumbers, readNumbers, scanNumbers } from "./numbers.ts";
import { type Conventions, type Reading, valueColumn } from "./reading.ts";

const DATE_NAME = /date|datum|fecha|birthday|(^|[\W_])(day|dt|dob)($|[\W_])|_(at|on)$/i;

/** A column's type is settled, but the conventions that it leaves open wait for the rest of the file. */
interface Judgement {
  proves?: Conventions;
  /** Undefined if cells that were parsed as they came turn out to need their spellings. */
  read(file: Conventions): Reading | undefined;
}

/**
 * Types each column on all of its cells. What one column cannot show, such as the date order, the others may.
 * `respell` reads the file again for some columns, keeping every cell's spelling.
 */
export async function typeColumns(
  collectors: Collector[],
  delimiter: string,
  pacer: Pacer,
  respell = async (columns: Collector[]) => columns,
): Promise<Reading[]> {
  const proofs: (Conventions | undefined)[] = [];
  const readings: Reading[] = [];
  const agreed = <Key extends keyof Conventions>(key: Key): Conventions[Key] => {
    const proved = new Set(proofs.map((proof) => proof?.[key]).filter(Boolean));
    return proved.size === 1 ? [...proved][0] : undefined;
  };
  const unlearned = <Key extends "decimal" | "dateOrder">(key: Key): Conventions[Key] => {
    const isNews = ({ plan: { place, trained } }: Collector) =>
      trained?.reading && proofs[place]?.[key] && proofs[place][key] !== trained[key];
    return collectors.some(isNews) ? agreed(key) : undefined;
  };
  for (let waiting = collectors; waiting.length > 0; ) {
    const judgements: Judgement[] = [];
    for (const cells of waiting) {
      judgements.push(await judge(cells, pacer));
      proofs[cells.plan.place] = judgements.at(-1)?.proves;
      if (pacer.due) await pacer.pause();
    }
    const file = {
      decimal: agreed("decimal"),
      dateOrder: agreed("dateOrder"),
      delimiter,
      unlearned: { decimal: unlearned("decimal"), dateOrder: unlearned("dateOrder") },
    };
    for (const { read } of judgements) {
      const reading = read(file);
      if (reading) readings[reading.plan.place] = reading;
      if (pacer.due) await pacer.pause();
    }
    const unread = waiting.filter(({ plan }) => !readings[plan.place]);
    waiting = unread.length > 0 ? await respell(unread) : [];
  }
  return collectors.map(({ plan }) => readings[plan.place]);
}

async function judge(cells: Collector, pacer: Pacer): Promise<Judgement> {
  const { name, type, given } = cells.plan;
  let objection: string | undefined;

  if ((!type || type === "number") && holdsClocks(cells)) return { read: () => readClocks(cells) };
  // A tree that learned 0 and 1 is given booleans as labels, which `featuresFor` turns into its numbers.
  const isForFlag = type === "number" && !given.type && isWordedBoolean(cells);
  if (isForFlag || (!type && (cells.storedAsText?.order || areStoredCodes(cells))))
    return { read: () => asLabels(cells) };

  const isCompactDate = !type && DATE_NAME.test(name) && allSpellings(cells, /^(19|20)\d\d[01]\d[0-3]\d$/);
  if (type === "number" || (!type && !isCompactDate && !cells.parsesDates && !isWordedBoolean(cells))) {
    const scan = await scanNumbers(cells, pacer);
    objection = scan && !type ? objectionToNumbers(cells, scan) : undefined;
    if (scan && objection === undefined) {
      const mayBeLists = !type && !given.decimal && mayListChoices(cells);
      const read = (file: Conventions) => {
        if (mayBeLists && (file.decimal ?? (file.delimiter === "," ? "." : ",")) === ".") {
          const why =
            "cells such as 1,3 were taken for lists of choices. Set the decimal mark if they are numbers.";
          return asLabels(cells, why);
        }
        const reading = readNumbers(cells, scan, file);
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
  if ((type === "date" || !type) && (cells.parsed === 0 || cells.parsesDates)) {
    const scan = await scanDates(cells, type === "date" || isCompactDate, pacer);
    const doubt = scan && !type ? objectionToDates(cells, scan) : undefined;
    if (scan && doubt === undefined) {
      const dateOrder = scan.fitting.length === 1 ? scan.fitting[0] : undefined;
      return { proves: { dateOrder }, read: (file) => readDates(cells, scan, file) };
    }
    objection ||= doubt;
  }
  return { read: () => asLabels(cells, objection || (type ? undefined : objectionToZones(cells))) };
}

function asLabels(cells: Collector, objection?: string): Reading | undefined {
  if (cells.parsed > 0) return undefined;
  const reading = readLabels(cells);
  if (objection) reading.notes.unshift(objection);
  return reading;
}

function allSpellings({ spellings }: Collector, pattern: RegExp): boolean {
  return (
    spellings.every((text) => pattern.test(text) || isMissingAmongNumbers(text)) &&
    spellings.some((text) => pattern.test(text))
  );
}

/** From 1954 to 2064 under a date's name, and otherwise only from 2009 to 2031. */
function maySpellSerialDates(cells: Collector): boolean {
  if (DATE_NAME.test(cells.plan.name)) return allSpellings(cells, /^[2-5]\d{4}(\.\d+)?$/);
  return cells.spellings.length > 10 && allSpellings(cells, /^4[0-7]\d{3}$/);
}

/** Ones and zeros with a "yes" or "FALSE" among them. */
function isWordedBoolean({ spellings }: Collector): boolean {
  if (spellings.length > 40) return false;
  const keys = spellings.filter((text) => !isMissingAmongNumbers(text)).map(labelKey);
  return keys.some((key) => key !== "0" && key !== "1") && areBooleans(keys);
}

/** Unless the column is known to be numbers, one cell such as the titre 1:80 shows that it holds something else. */
function holdsClocks({ spellings, parsed, plan }: Collector): boolean {
  const fits = (text: string): boolean => isClock(text) || isMissingAmongNumbers(text);
  return parsed === 0 && (plan.type !== undefined || spellings.every(fits)) && spellings.some(isClock);
}

function readClocks(cells: Collector): Reading {
  const { trained } = cells.plan;
  const learned = trained?.underAnHour ? undefined : trained?.clock;
  // Two fields can be read in two ways, and the same text must give the tree the number that it gave in training.
  const clock =
    (learned?.split(":").length === 2 ? learned : (cells.plan.clock ?? learned)) ??
    clockOf(cells.spellings.filter(isClock));
  const values = Float64Array.from(cells.spellings, (text) => parseClock(text, clock));
  return valueColumn(cells, { type: "number", clock }, values, []);
}
