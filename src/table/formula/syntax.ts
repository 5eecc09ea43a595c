// A formula's text to a syntax tree. jsep does the parsing, and is taught the words `and`, `or`, `not` and `in`.
import jsep from "jsep";
import { InputError } from "../../core/input-error.ts";
import { formatCount, quoted } from "../wording.ts";

export const LONGEST_FORMULA = 2000;

/** What jsep gives, as far as it means anything here, and the three nodes that are added to it. */
export type Syntax =
  | { type: "Literal"; value: number | string | boolean }
  | { type: "Identifier"; name: string }
  | { type: "UnaryExpression"; operator: string; argument: Syntax }
  | { type: "BinaryExpression"; operator: string; left: Syntax; right: Syntax }
  | { type: "CallExpression"; callee: Syntax; arguments: Syntax[] }
  | { type: "ArrayExpression"; elements: (Syntax | null)[] }
  | { type: "SequenceExpression"; expressions: Syntax[] }
  | { type: "Compound" | "Nothing" }
  | { type: "Brackets"; inner: Syntax | false };

/** From the loosest to the tightest. Each operator comes first among its spellings. */
const OPERATORS = [
  [["or", "||", "|"]],
  [["and", "&&", "&"]],
  [["not", "!"]],
  [["=", "=="], ["!=", "<>", "≠"], ["<"], ["<=", "≤"], [">"], [">=", "≥"], ["in"], ["not in"]],
  [["+"], ["-"]],
  [["*"], ["/"]],
  [["^", "**"]],
];

const MEANINGS = new Map<string, string>();

jsep.removeAllBinaryOps();
jsep.removeAllUnaryOps();
jsep.removeAllLiterals();
for (const [level, operators] of OPERATORS.entries()) {
  for (const spellings of operators) {
    for (const spelling of spellings.flatMap((each) => [each, each.toUpperCase()])) {
      MEANINGS.set(spelling, spellings[0]);
      jsep.addBinaryOp(spelling, level + 1, spellings[0] === "not");
    }
  }
}
jsep.addUnaryOp("-");
jsep.addIdentifierChar("."); // As in R's Sepal.Length.
for (const word of ["true", "True", "TRUE", "false", "False", "FALSE"])
  jsep.addLiteral(word, /t/i.test(word));

jsep.hooks.add("gobble-token", function (env) {
  const rest = this.expr.slice(this.index);
  const found = (node: Syntax): void => {
    env.node = node as jsep.Expression;
  };
  // jsep's unary operators bind tightest, so `not` is a binary one with nothing before it: `not a > 1` is `not (a > 1)`.
  if (/^(!(?!=)|(not|NOT)[\s(`])/.test(rest)) return found({ type: "Nothing" });
  if (this.char === "(") return found({ type: "Brackets", inner: this.gobbleGroup() as Syntax });
  if (this.char !== "`") return;
  const [whole, name] = /^`((?:[^`]|``)*)`/.exec(rest) ?? this.throwError("Unclosed `");
  this.index += whole.length;
  found({ type: "Identifier", name: name.replaceAll("``", "`") });
});

export function parseSyntax(text: string): Syntax {
  if (text.length > LONGEST_FORMULA)
    throw new InputError(`It is longer than the limit of ${formatCount(LONGEST_FORMULA)} characters.`);
  if (text.trim() === "") throw new InputError("It is empty.");
  try {
    return jsep(text) as Syntax;
  } catch (cause) {
    // Hundreds of brackets can overflow the stack, which gives no place.
    const { description = "It is nested too deeply", index } = cause as {
      description?: string;
      index?: number;
    };
    const after = index ? `, after ${quoted(text.slice(Math.max(0, index - 30), index).trim())}` : "";
    throw new InputError(`${description.replace(/^missing unaryOp.*/, "Expected a number")}${after}.`, {
      cause,
    });
  }
}

/** The first of an operator's spellings. */
export function meaningOf(operator: string): string {
  return MEANINGS.get(operator) ?? operator;
}
