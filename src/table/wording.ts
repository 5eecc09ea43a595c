const LONGEST_QUOTE = 60;

export function withSeparators(value: number): string {
  return String(value).replace(/\d+/, (whole) => whole.replace(/\B(?=(\d{3})+$)/g, ","));
}

/** A count of rows, which C4.5 may make a fraction. */
export function formatCount(count: number): string {
  return withSeparators(Math.round(count * 10) / 10);
}

/** "1 row", "1,200 rows". */
export function countOf(count: number, one: string, many = `${one}s`): string {
  return `${formatCount(count)} ${count === 1 ? one : many}`;
}

/** A user's text on one line, cut short, in quotes. */
export function quoted(text: string): string {
  const line = text.slice(0, LONGEST_QUOTE).replace(/[\p{Cc}\s]+/gu, " ");
  return `"${line}${text.length > LONGEST_QUOTE ? "…" : ""}"`;
}

/** "a", "a and b", "a, b and 7 more". */
export function listed(items: string[], total = items.length): string {
  const parts = total > items.length ? [...items, `${total - items.length} more`] : items;
  return parts.length < 2 ? parts.join("") : `${parts.slice(0, -1).join(", ")} and ${parts.at(-1)}`;
}

export function quotedList(texts: string[], shown = 4): string {
  return listed(texts.slice(0, shown).map(quoted), texts.length);
}

/** Counts the lines on which something happened, and remembers the first few to show. */
export class LineTally {
  count = 0;
  readonly #first: string[] = [];

  add(line: number): void {
    if (this.count++ < 5) this.#first.push(String(line));
  }

  toString(): string {
    return `${this.count === 1 ? "line" : "lines"} ${listed(this.#first, this.count)}`;
  }
}

/** One warning for each different note, naming all the columns that it is about. */
export function columnWarnings(notes: Iterable<readonly [column: string, note: string]>): string[] {
  const columnsOf = new Map<string, string[]>();
  for (const [column, note] of notes) {
    const columns = columnsOf.get(note);
    if (columns) columns.push(column);
    else columnsOf.set(note, [column]);
  }
  return [...columnsOf].map(
    ([note, columns]) => `${columns.length === 1 ? "Column" : "Columns"} ${quotedList(columns, 12)}: ${note}`,
  );
}
