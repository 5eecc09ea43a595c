import { indented, type Lines, type Selected, select } from "./lines.ts";

/** Names some values for the steps after it. Only a first step sees the table's own columns. */
export type SqlStep = <Role extends string>(values: Record<Role, string | Lines>) => Record<Role, string>;

/** SQL has no variables, so a long calculation is a chain of queries, each adding columns to the one before. */
export class SqlSteps {
  readonly #layers: Selected[][] = [];

  get count(): number {
    return this.#layers.length;
  }

  /** A calculation that runs beside the others, or after `start` steps. Its names end in `suffix`. */
  chain(suffix: string, start = 0): SqlStep {
    let depth = start;
    return (values) => {
      this.#layers[depth] ??= [];
      const layer = this.#layers[depth++];
      const names = Object.entries<string | Lines>(values).map(([role, value]) => {
        layer.push([role + suffix, [value].flat()]);
        return [role, role + suffix];
      });
      return Object.fromEntries(names);
    };
  }

  /** The whole query. `source` is the first step's `FROM`, and the first `fenced` steps end in `fence`. */
  query(columns: Selected[], source: Lines, fence: string | undefined, fenced: number): Lines {
    const from = (depth: number): Lines => (depth === 0 ? source : [`FROM step_${depth}`]);
    const steps = this.#layers.flatMap((layer, depth) => [
      `${depth === 0 ? "WITH" : "),"} step_${depth + 1} AS (`,
      ...indented(select(depth === 0 ? layer : [["*"], ...layer], from(depth))),
      ...indented(fence && depth < fenced ? [fence] : []),
    ]);
    return [...steps, ...(this.count > 0 ? [")"] : []), ...select(columns, from(this.count))];
  }
}
