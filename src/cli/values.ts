import { InvalidArgumentError, Option } from "commander";
import { findColumn } from "../table/find-column.ts";
import type { Column, Table } from "../table/table.ts";

// Parsers for the values of flags. Whether a number is in range is for the code that uses it to say.

export function number(text: string): number {
  if (text.trim() === "" || !Number.isFinite(Number(text))) throw new InvalidArgumentError("Give a number.");
  return Number(text);
}

export function wholeNumber(text: string): number {
  if (!/^\d+$/.test(text)) throw new InvalidArgumentError("Give a whole number from 0.");
  return Number(text);
}

/** For a flag that may be given many times. */
export function each(text: string, earlier: string[] = []): string[] {
  return [...earlier, text];
}

/** Commas separate a list of names, unless the whole of it is one column's name. */
export function namesIn(lists: string[], columns: { name: string }[]): string[] {
  return lists.flatMap((list) => (columns.some(({ name }) => name === list) ? [list] : list.split(",")));
}

export function columnsNamed(lists: string[] | undefined, table: Table): Column[] {
  return namesIn(lists ?? [], table.columns).map((name) => findColumn(table, name));
}

/** `--name`, which gives the names that `nameLeaves` takes. */
export function nameOption(): Option {
  const parse = (text: string, earlier?: object): object => {
    const [, leaf, name] = /^(\d+)=(.*)$/s.exec(text) ?? [];
    if (!leaf)
      throw new InvalidArgumentError("Give a leaf's number and its name, such as 3='New customers'.");
    return { ...earlier, [leaf]: name };
  };
  return new Option("--name <leaf=name>", "name a leaf's segment; repeat for more").argParser(parse);
}
