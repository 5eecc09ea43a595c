// Gives a formula's syntax its meaning, or says what is wrong with it. Nothing in a formula is ever run as code.
import { InputError } from "../../core/input-error.ts";
import type { ColumnSchema } from "../table.ts";
import { typedValue } from "../typed-row.ts";
import { DAY_MS } from "../values/date.ts";
import { listed, quoted } from "../wording.ts";
import type { Comparison, Expression } from "./expression.ts";
import {
  apply,
  asCondition,
  asDate,
  asLabel,
  asNumber,
  type Computed,
  constant,
  type Labels,
  type Operand,
  offsetOf,
  operandOf,
  wrongType,
} from "./operands.ts";
import { FUNCTIONS } from "./spelling.ts";
import { meaningOf, parseSyntax, type Syntax } from "./syntax.ts";

const DEEPEST = 32;
const HIGHEST_POWER = 9;

/** What each comparison is with its sides swapped. */
const MIRRORED = { "=": "=", "!=": "!=", "<": ">", "<=": ">=", ">": "<", ">=": "<=" } as const;

const number = (code: Expression): Computed => ({ type: "number", code });
const condition = (code: Expression): Computed => ({ type: "condition", code });

/** `columnNamed` throws for a name that it does not know. With `isCondition`, nothing else will do. */
export function compile(
  text: string,
  columnNamed: (name: string) => ColumnSchema,
  isCondition = false,
): Computed {
  const visit = (node: Syntax | false | null, depth: number): Operand => {
    if (depth > DEEPEST) throw new InputError(`It is nested deeper than the limit of ${DEEPEST} levels.`);
    const below = (child: Syntax | false | null): Operand => visit(child, depth + 1);
    if (!node) throw new InputError("A value is missing between brackets or commas.");
    switch (node.type) {
      case "Literal":
        if (node.value === Infinity) throw new InputError("A number in it is too large.");
        return { type: "literal", value: node.value };
      case "Identifier":
        return operandOf(columnNamed(node.name));
      case "Brackets":
        return below(node.inner);
      case "UnaryExpression":
        return negated(below(node.argument));
      case "CallExpression":
        return called(node.callee.type === "Identifier" ? node.callee.name : "", node.arguments.map(below));
      case "BinaryExpression": {
        const { left, right } = node;
        const operator = meaningOf(node.operator);
        // A long sum is not deep, and a bracket beside an operator is one level and not two.
        const side = (child: Syntax): Operand => visit(child, depth);
        if ((operator === "not") !== (left.type === "Nothing"))
          throw new InputError(`Put "and" or "or" before "not", or put brackets around it.`);
        if (operator === "not") {
          const inner = right.type === "Brackets" ? side(right) : below(right);
          return condition(apply("not", asCondition(inner, '"not"')));
        }
        if (operator === "^" && left.type === "UnaryExpression")
          throw new InputError("Write -(x ^ 2) or (-x) ^ 2, to say which is meant.");
        if (!operator.endsWith("in")) return combined(operator, side(left), side(right));
        const test = among(side(left), itemsOf(right).map(below));
        return condition(operator === "in" ? test : apply("not", test));
      }
      default:
        throw new InputError(
          "It is not one expression. Put a name with spaces in backticks, and write numbers without commas.",
        );
    }
  };
  const result = visit(parseSyntax(text), 0);
  if (isCondition || result.type === "labels") return condition(asCondition(result, "It"));
  return result.type === "literal" ? number(asNumber(result, "It")) : result;
}

function itemsOf(list: Syntax): (Syntax | false | null)[] {
  if (list.type === "ArrayExpression" && list.elements.length > 0) return list.elements;
  if (list.type !== "Brackets") throw new InputError(`"in" needs a list, such as ("a", "b") or (1, 2).`);
  return list.inner && list.inner.type === "SequenceExpression" ? list.inner.expressions : [list.inner];
}

function negated(operand: Operand): Operand {
  if (operand.type === "literal" && typeof operand.value === "number")
    return { type: "literal", value: -operand.value };
  return number(apply("-", constant(0), asNumber(operand, '"-"')));
}

function combined(operator: string, left: Operand, right: Operand): Computed {
  const user = quoted(operator);
  if (operator === "and" || operator === "or") {
    const [first, last] = [asCondition(left, user), asCondition(right, user)];
    return condition(apply(operator, ...(first.op === operator ? first.args : [first]), last));
  }
  if (operator in MIRRORED) return condition(compared(operator as Comparison, left, right));
  if (operator === "-" && (left.type === "date" || right.type === "date"))
    return daysBetween(right, left, user);
  const [a, b] = [asNumber(left, user), asNumber(right, user)];
  if (operator === "/")
    return number(apply("/", a, b.op === "constant" && b.value ? b : apply("nonzero", b)));
  if (operator !== "^") return number(apply(operator as "+" | "-" | "*", a, b));
  // Multiplying gives the same last digit everywhere, and a library's power function does not.
  if (b.op === "constant" && Number.isInteger(b.value) && b.value >= 1 && b.value <= HIGHEST_POWER)
    return number(apply("power", a, b));
  throw new InputError(`A power must be a whole number from 1 to ${HIGHEST_POWER}.`);
}

function compared(sign: Comparison, left: Operand, right: Operand): Expression {
  if (left.type === "literal" && right.type !== "literal") return compared(MIRRORED[sign], right, left);
  if (left.type === "labels") return comparedLabels(sign, left, asLabel(right, left.column));
  const user = quoted(sign);
  if (left.type === "condition" && sign !== "=" && sign !== "!=")
    throw new InputError(`Join two comparisons with "and", as in 1 < x and x < 5.`);
  return apply(sign, comparable(left, right, user), comparable(right, left, user));
}

/** A value on the scale of the one that it is compared with. An infinity compares as it is. */
function comparable(operand: Operand, other: Operand, user: string): Expression {
  if (operand.type === "date") return operand.code;
  if (other.type === "date") return asDate(operand, user, other);
  if (operand.type === "literal" && other.type === "number" && other.column?.clock)
    return constant(typedValue(other.column, operand.value as number | string));
  return operand.type === "number" ? operand.code : asNumber(operand, user);
}

function comparedLabels(sign: Comparison, { column }: Labels, label: string): Expression {
  const { name, ordered, levels = [] } = column;
  if (sign === "=") return { op: "labels", name, labels: [label] };
  if (sign === "!=") return apply("not", { op: "labels", name, labels: [label] });
  if (!ordered)
    throw new InputError(
      `The labels of ${quoted(name)} have no order. Use "=" or "in", or give them an order.`,
    );
  const cut = levels.indexOf(label) + Number(sign === "<=" || sign === ">");
  return { op: "labels", name, labels: sign.startsWith("<") ? levels.slice(0, cut) : levels.slice(cut) };
}

function among(subject: Operand, items: Operand[]): Expression {
  if (items.some(({ type }) => type !== "literal"))
    throw new InputError(`The list after "in" takes only numbers, and labels or dates in quotes.`);
  if (subject.type === "labels")
    return {
      op: "labels",
      name: subject.column.name,
      labels: items.map((item) => asLabel(item, subject.column)),
    };
  const values = items.map((item) => comparable(item, subject, '"in"'));
  return apply("in", comparable(subject, items[0], '"in"'), ...values);
}

function daysBetween(from: Operand, to: Operand, user: string): Computed {
  return number(apply("/", apply("-", asDate(to, user, from), asDate(from, user, to)), constant(DAY_MS)));
}

function called(written: string, args: Operand[]): Computed {
  const name = written.toLowerCase() as keyof typeof FUNCTIONS;
  if (!Object.hasOwn(FUNCTIONS, name))
    throw new InputError(
      `There is no function ${quoted(written)}. There are ${listed(Object.keys(FUNCTIONS))}.`,
    );
  const user = `${name}(${FUNCTIONS[name]})`;
  const wanted = FUNCTIONS[name].split(",").length;
  if (args.length < wanted || (args.length > wanted && name !== "min" && name !== "max"))
    throw new InputError(`${user} takes ${wanted === 1 ? "one value" : "two values"}, not ${args.length}.`);
  const [first, second] = args;
  switch (name) {
    case "log":
    case "abs":
      return number(apply(name, asNumber(first, user)));
    case "min":
    case "max": {
      const date = args.find(({ type }) => type === "date");
      const values = args.map((each) => (date ? asDate(each, user, date) : asNumber(each, user)));
      return { type: date ? "date" : "number", code: inPairs(name, values) };
    }
    case "is_missing":
      if (first.type === "literal") throw wrongType(first, user, "a column");
      return condition(
        apply(
          name,
          first.type === "labels" ? { op: "labels", name: first.column.name, labels: [] } : first.code,
        ),
      );
    case "days_between":
      return daysBetween(first, second, user);
    default: {
      const [instant, offset] = [asDate(first, user), offsetOf(first)];
      return number(apply(name, offset ? apply("+", instant, constant(offset)) : instant));
    }
  }
}

/** Half against half, so that a long list stays shallow. */
function inPairs(op: "min" | "max", values: Expression[]): Expression {
  const half = values.length >> 1;
  return half === 0
    ? values[0]
    : apply(op, inPairs(op, values.slice(0, half)), inPairs(op, values.slice(half)));
}
