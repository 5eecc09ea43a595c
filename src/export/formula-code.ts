// A formula in an export's language. Arithmetic is the same in all of them, and each spells the rest in its own way.
import type { Expression, Operator } from "../table/formula/expression.ts";
import type { CodeInput } from "./expressions.ts";
import type { LabelKeys } from "./spellings.ts";

const SUMS = ["+", "-"];
const PRODUCTS = ["*", "/"];

export type Arithmetic = "+" | "-" | "*" | "/";

export interface FormulaSyntax {
  number(value: number): string;
  /** Whether a label's key is one of `wanted`, or missing if the label is. */
  hasLabel(key: string, wanted: string[], keys: LabelKeys): string;
  /** Each of `args`, and the result, can stand beside any operator as it is. */
  apply(op: Exclude<Operator, Arithmetic>, args: string[]): string;
}

export function formulaCode(
  expression: Expression,
  inputs: Map<string, CodeInput>,
  syntax: FormulaSyntax,
): string {
  const inputOf = (name: string) => inputs.get(name) as CodeInput;
  const bare = (node: Expression): string => {
    if (node.op === "constant") return syntax.number(node.value);
    if (node.op === "column") return inputOf(node.name).name;
    if (node.op === "labels") {
      const { name, keys } = inputOf(node.name) as Required<CodeInput>;
      return syntax.hasLabel(name, node.labels.flatMap(keys.of), keys);
    }
    const { op, args } = node;
    if (!isArithmetic(op)) return syntax.apply(op, args.map(enclosed));
    // A chain needs no brackets, and a parser would give up on a few hundred.
    const [left, right] = args;
    const runsOn = PRODUCTS.includes(left.op) || (SUMS.includes(op) && SUMS.includes(left.op));
    return `${runsOn ? bare(left) : enclosed(left)} ${op} ${enclosed(right)}`;
  };
  const enclosed = (node: Expression): string =>
    isArithmetic(node.op) || (node.op === "constant" && node.value < 0) ? `(${bare(node)})` : bare(node);
  return bare(expression);
}

function isArithmetic(op: string): op is Arithmetic {
  return SUMS.includes(op) || PRODUCTS.includes(op);
}
