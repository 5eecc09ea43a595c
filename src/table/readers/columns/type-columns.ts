import type { Pacer } from "../../../core/pacer.ts";
import type { Column } from "../../table.ts";
import type { Collector } from "./collector.ts";
import { type Judgement, judge } from "./judge.ts";
import type { Conventions, Guidance, Reading } from "./reading.ts";

export interface Typing {
  knownAbout(name: string): Pick<Guidance, "given" | "trained">;
  delimiter: string;
  /** Reads the file again for these columns, keeping every cell's spelling. */
  respell(columns: Collector[]): Promise<Collector[]>;
  pacer: Pacer;
}

/** Types each column on all of its cells. What one column cannot show, such as the date order, the others may. */
export async function typeColumns(collectors: Collector[], typing: Typing): Promise<Reading<Column>[]> {
  const { knownAbout, delimiter, pacer } = typing;
  const verdicts = new Map<string, Judgement>();
  const readings = new Map<string, Reading<Column>>();
  for (let waiting = collectors; waiting.length > 0; ) {
    for (const cells of waiting) {
      verdicts.set(cells.name, await judge(cells, knownAbout(cells.name), pacer));
      if (pacer.due) await pacer.pause();
    }
    const elsewhere = agreed([...verdicts.values()].map(({ proves }) => proves));
    for (const { name } of waiting) {
      const reading = verdicts.get(name)?.read({ ...knownAbout(name), elsewhere, delimiter });
      if (reading) readings.set(name, reading);
      if (pacer.due) await pacer.pause();
    }
    const unread = waiting.filter(({ name }) => !readings.has(name));
    waiting = unread.length > 0 ? await typing.respell(unread) : [];
  }
  return collectors.flatMap(({ name }) => readings.get(name) ?? []);
}

/** The conventions on which all the columns that prove one agree. */
function agreed(proofs: Conventions[]): Conventions {
  const only = <T>(values: (T | undefined)[]) => {
    const different = new Set(values.filter((value) => value !== undefined));
    return different.size === 1 ? [...different][0] : undefined;
  };
  return {
    decimal: only(proofs.map(({ decimal }) => decimal)),
    dateOrder: only(proofs.map(({ dateOrder }) => dateOrder)),
  };
}
