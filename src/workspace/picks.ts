// What is picked in the views, as an element's attributes. One table reads and writes them, so a snippet can drop none.

import { parseJson } from "../study/problem/text-forms.ts";
import { type Attributes, wrongAttribute } from "./attributes.ts";
import type { PICK_ATTRIBUTES } from "./pick-attributes.ts";
import type { Picks } from "./state.ts";

type Name = (typeof PICK_ATTRIBUTES)[number];

/** `read` gives nothing for text that it does not accept. */
type Form<Value> = [
  attribute: Name,
  accepts: string,
  read: (text: string) => Value | undefined,
  write?: (value: Value) => string,
];

function oneOf<const Word extends string>(attribute: Name, ...words: Word[]): Form<Word> {
  return [
    attribute,
    `one of ${words.join(", ")}`,
    (text) => words.find((word) => word.toLowerCase() === text.toLowerCase()),
  ];
}

const flag = (attribute: Name): Form<boolean> => [attribute, "", (text) => text !== "false"];

function readTyped(text: string): Picks["typed"] {
  const values = parseJson(text, "{");
  return values && new Map(Object.entries(values).map(([column, value]) => [column, String(value ?? "")]));
}

const FORMS: { [Key in keyof Required<Picks>]: Form<Required<Picks>[Key]> } = {
  view: oneOf<string>(
    "tab",
    ..."leaderboard leaves errors ranking agreement trace regions features stability why size".split(" "),
  ),
  side: oneOf("side", "test", "train"),
  by: oneOf("by", "Leaves", "Depth", "Trees"),
  tree: ["leaves-of", "", String],
  x: ["x", "", String],
  y: ["y", "", String],
  regrow: flag("regrow"),
  inTestFile: flag("in-test-file"),
  row: ["row", "a whole number from 1", (text) => (/^[1-9]\d*$/.test(text) ? Number(text) : undefined)],
  node: [
    "node",
    'child numbers from the root, such as "0,1"',
    (text) => (/^[\d, ]*$/.test(text) ? (text.match(/\d+/g) ?? []).map(Number) : undefined),
  ],
  typed: [
    "typed",
    'a JSON object such as {"age": "40"}',
    readTyped,
    (typed) => JSON.stringify(Object.fromEntries(typed)),
  ],
};

const ENTRIES = Object.entries(FORMS) as [keyof Picks, Form<unknown>][];

export function picksIn(attributes: Attributes): Picks {
  const picks = ENTRIES.map(([key, [attribute, accepts, read]]) => {
    const text = attributes.get(attribute);
    const value = text === undefined ? text : read(text);
    if (text !== undefined && value === undefined) throw wrongAttribute(attribute, text, accepts);
    return [key, value];
  });
  return Object.fromEntries(picks);
}

export function attributesOfPicks(picks: Picks): [attribute: string, text: string][] {
  return ENTRIES.flatMap(([key, [attribute, , , write = String]]) =>
    picks[key] === undefined ? [] : [[attribute, write(picks[key])]],
  );
}
