// How things are written in a formula, for those who compose one. It needs no parser.

/** Each function with its arguments, as a hint shows them. */
export const FUNCTIONS = {
  log: "x",
  abs: "x",
  min: "x, y",
  max: "x, y",
  is_missing: "x",
  days_between: "from, to",
  year: "date",
  month: "date",
  weekday: "date",
};

const PLAIN_NAME = /^(?!(and|or|not|in|true|false|this)$)[\p{L}_][\p{L}\p{N}_.]*$/iu;

export function spellName(name: string): string {
  return PLAIN_NAME.test(name) ? name : `\`${name.replaceAll("`", "``")}\``;
}

export function spellLabel(label: string): string {
  return `"${label.replace(/["\\]/g, "\\$&")}"`;
}
