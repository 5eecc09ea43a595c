// The one definition of each setting. The library's options, the command's flags, a link's parameters, the element's
// attributes and the settings in saved work and project files are all made from it.
import * as v from "valibot";
import { DEFAULT_FIT_OPTIONS, type MaxDepth } from "../../learners/learner.ts";
import type { Directions, SplitBy } from "../../table/dataset.ts";
import {
  byColumnForm,
  COLUMNS_FORM,
  COSTS_FORM,
  type Costs,
  OWN_OPTIONS_FORM,
  type OwnOptions,
  parseJson,
  parseValue,
  type TextForm,
  words,
} from "./text-forms.ts";

/** A kind of value. Its schema checks all that can be known without the table. */
interface ValueType<Value> {
  schema: v.GenericSchema<unknown, Value>;
  /** Completes "It must be …". */
  accepts: string;
  form: TextForm<Value>;
}

interface Traits<Value> {
  /** For the command line. A setting without it has no flag. */
  help?: string;
  default?: Value;
  /** The setting means nothing for another table, or for another target. */
  scope?: "table" | "target";
  /** The value is a column's name, a list of them, or an object that has them as its keys. */
  namesColumns?: boolean;
  /** Whether a value gives away names from the table, and so must not be sent to a server. */
  isPrivate?(value: Value): boolean;
  /** Its name on the command line, if that is not the library's in kebab case. */
  flag?: string;
  /** Its name in a link and on the element, if that is not its flag's. */
  parameter?: string;
  /** Its name in `Settings`, and so in saved work and project files, if that is not the library's. */
  key?: string;
  /** It is stored as a `SplitBy` of this kind. */
  splitKind?: SplitBy["kind"];
}

type Definition<Value> = ValueType<Value> & Traits<Value>;

function setting<Value>(type: ValueType<Value>, traits: Traits<NoInfer<Value>>): Definition<Value> {
  return { ...type, ...traits };
}

/** For a value that is one piece of text. A name is read with `String`, so that "12" stays text. */
function single<Value>(placeholder?: string, parse: (text: string) => unknown = parseValue): TextForm<Value> {
  return { placeholder, read: ([text]) => parse(text), write: (value) => [String(value)] };
}

function number(
  placeholder: string,
  accepts: string,
  isValid: (value: number) => boolean,
): ValueType<number> {
  return { schema: v.pipe(v.number(), v.check(isValid)), accepts, form: single(placeholder) };
}

function choice<const Choice extends string>(...choices: Choice[]): ValueType<Choice> {
  const accepts = choices.map((each) => `"${each}"`).join(" or ");
  return { schema: v.picklist(choices), accepts, form: single(choices.join("|")) };
}

const isObject = (value: unknown): value is object =>
  Object.prototype.toString.call(value) === "[object Object]";

/** Unlike valibot's own record, this keeps a column that is named "constructor". */
function byColumn<Value extends string>(
  placeholder: string,
  accepts: string,
  isValid: (value: unknown) => boolean,
): ValueType<Record<string, Value>> {
  const schema = v.custom<Record<string, Value>>(
    (value) => isObject(value) && Object.values(value).every(isValid),
  );
  return { schema, accepts, form: byColumnForm(placeholder) };
}

const ABOUT_COLUMNS = { scope: "table", namesColumns: true, isPrivate: () => true } as const;
const column = {
  schema: v.string(),
  accepts: "a column's name",
  form: single<string>("column", String),
  ...ABOUT_COLUMNS,
};
const columns = {
  schema: v.array(v.string()),
  accepts: "a list of columns",
  form: COLUMNS_FORM,
  ...ABOUT_COLUMNS,
};
const count = number("n", "a whole number from 1", (value) => Number.isInteger(value) && value >= 1);
const scalar = v.union([v.string(), v.number(), v.boolean()]);
const label: ValueType<string> = {
  schema: v.pipe(scalar, v.transform(String)),
  accepts: "a class",
  form: single("label", String),
};
const onOrOff: ValueType<boolean> = {
  schema: v.boolean(),
  accepts: "true or false",
  form: single(undefined, (text) => text !== "false"),
};
const depth: ValueType<MaxDepth> = {
  schema: v.custom<MaxDepth>(
    (value) => value === "none" || value === "auto" || (Number.isInteger(value) && Number(value) >= 0),
  ),
  accepts: 'a whole number from 0, "none" for any depth, or "auto"',
  form: single("n|none|auto"),
};
/** Each cost is checked along with its class, by `aimsOf`. */
const costs: ValueType<Costs> = {
  schema: v.custom<Costs>((value) => value === "balanced" || isObject(value)),
  accepts: '"balanced", or an object such as { yes: 5 }',
  form: COSTS_FORM,
};
const learnerIds: ValueType<string[]> = {
  schema: v.array(v.string()),
  accepts: 'a list of one id or more, such as ["cart"], or "all"',
  form: single("a,b", words),
};
const ownOptions: ValueType<OwnOptions> = {
  schema: v.record(v.string(), v.record(v.string(), scalar)),
  accepts: 'LEARNER.OPTION=VALUE, such as "gosdt.lambda=0.01"',
  form: OWN_OPTIONS_FORM,
};

/** The settings that make up a `Problem`, by their names in the library. Their comments are the library's documentation. */
const PROBLEM = {
  /** The column to predict. By default the likeliest, going by its name, its values and its place. */
  target: setting(column, { help: "the column to predict (default: the likeliest)" }),
  /** By default labels, and numbers that look like codes for them, are classes. Other numbers are for regression. */
  task: setting(choice("classification", "regression"), { help: "in place of a guess", scope: "target" }),
  /** The column that says how much each row matters, in fitting and in every score. It is not a feature. */
  weight: setting(column, { help: "how much each row matters, in fitting and in every score" }),
  /** Each row stands for as many equal rows as this column says. A plain table of counts is known without it. */
  count: setting(column, { help: "how many equal rows each row stands for" }),
  /** The rows to use, as a condition such as `year >= 2009`. */
  where: setting(
    { ...column, accepts: 'a condition, such as "year >= 2009"', form: single<string>("condition", String) },
    { help: "the rows to use, such as 'year >= 2009'", namesColumns: false },
  ),
  /** New columns, as features or as the target, such as `{ per_area: "price / area" }`. */
  derive: setting(
    byColumn(
      "name=formula",
      'different names with their formulas, such as "per_area=price / area"',
      (value) => typeof value === "string",
    ),
    {
      ...ABOUT_COLUMNS,
      namesColumns: false,
      help: "a new column, such as 'per_area=price / area'; repeat for more",
    },
  ),
  /** Fits the logarithm of a positive, skewed target. Leaves and errors are still in the target's own units. */
  logTarget: setting(onOrOff, {
    help: "fit the logarithm, and predict in the target's own units",
    scope: "target",
  }),
  /** By column, `"up"` or `"down"`: the prediction, or the positive class's rate, never moves the other way as it rises. */
  monotone: setting(
    byColumn<Directions[string]>(
      "column=up|down",
      'different columns with "up" or "down", such as "age=up"',
      (value) => value === "up" || value === "down",
    ),
    {
      ...ABOUT_COLUMNS,
      scope: "target",
      help: "the only way that the prediction may move as the column rises; repeat for more",
    },
  ),
  /** Split the rows by this column, so that a tree is only ever tested on rows later than its own. */
  testLatest: setting(column, {
    help: "hold out the latest rows by this column",
    parameter: "time",
    key: "splitBy",
    splitKind: "time",
  }),
  /** Split the rows by this column, keeping each of its groups whole. It is then not a feature. */
  testGroups: setting(column, {
    help: "hold out whole groups of this column",
    parameter: "group",
    key: "splitBy",
    splitKind: "group",
  }),
  /** The most leaves that a tree may have. Unless a depth is given too, a tree is as deep as they need. */
  maxLeaves: setting(count, { help: "the most leaves in any tree" }),
  /** The fewest training rows that a leaf may hold, whatever they weigh. By default 1, or more for a goal that ranks. */
  minLeaf: setting(count, { help: "the fewest training rows in any leaf" }),
  /**
   * `"accuracy"` is to be right most often, even if a class is rare. `"ranking"` orders the rows by their risk of the
   * positive class, and is scored by AUC. With no goal of any kind, a rare class makes the costs `"balanced"`.
   */
  goal: setting(choice("accuracy", "ranking"), {
    help: "be right most often, or order rows by risk (default: accuracy, or --cost balanced if a class is rare)",
    scope: "target",
  }),
  /** What it costs to get a row of each class wrong; other classes cost 1. `"balanced"` treats the classes alike. */
  costs: setting(costs, {
    help: "what getting a row of that class wrong costs, beside 1; repeat for more classes",
    flag: "cost",
    scope: "target",
    isPrivate: (value) => value !== "balanced",
  }),
  /** Ranks the rows, and flags them from the riskiest down until this share of the positive class is caught. */
  minRecall: setting(
    number("share", "a share above 0 and up to 1, such as 0.9", (value) => value > 0 && value <= 1),
    { help: "flag the riskiest rows until this share of the positive class is caught", scope: "target" },
  ),
  /** Ranks the rows, and catches the most of the positive class while flagging no more than this share of them. */
  flagShare: setting(
    number("share", "a share above 0 and below 1, such as 0.1", (value) => value > 0 && value < 1),
    { help: "catch the most while flagging no more than this share of the rows", scope: "target" },
  ),
  /** The class that recall and precision are about. By default the rarest. */
  positive: setting(label, {
    help: "the class that recall and precision are about (default: the rarest)",
    scope: "target",
    isPrivate: () => true,
  }),
  /** Columns to use although they are left out by default, such as identifiers. */
  include: setting(columns, { help: "use columns that are left out by default, such as identifiers" }),
  /** Columns to leave out. */
  exclude: setting(columns, { help: "leave columns out" }),
  /** Copied or oversampled rows stay `"together"`, on one side of every split. `"apart"` splits them like other rows. */
  copies: setting(choice("together", "apart"), {
    help: "keep copied rows on one side of every split (default), or split them like other rows",
    scope: "table",
  }),
  /** The share of the rows to hold out: 0.3 by default. */
  testShare: setting(
    number("share", "a test share from 0 to below 1", (value) => value >= 0 && value < 1),
    { help: "rows to hold out; 0 trains on all", default: 0.3 },
  ),
  /** For every random choice: 0 by default. */
  seed: setting(number("n", "a whole number", Number.isSafeInteger), {
    help: "for every random choice",
    default: DEFAULT_FIT_OPTIONS.seed,
  }),
};

/** Every setting: those of the problem, those of the learners, and those that change no tree. */
const SCHEMA = {
  /** Splits on the longest path: a number (2, unless `maxLeaves` is given), `"none"` or `"auto"`. */
  maxDepth: setting(depth, {
    help: "splits on the longest path; --max-leaves lifts the default",
    default: DEFAULT_FIT_OPTIONS.maxDepth,
    flag: "depth",
    key: "depth",
  }),
  ...PROBLEM,
  /** The ids of the learners that are switched on, in the order to show them. */
  learners: setting(learnerIds, { help: 'ids from the list below, or "all" (default: those on by default)' }),
  /** Draws leaves that predict the same as one. */
  mergeLeaves: setting(onOrOff, { default: false }),
  /** The names of segments, by their leaves' rules. */
  segments: setting(
    {
      ...byColumn(
        "rule=name",
        'a JSON object of rules and names, such as {"age ≤ 30": "Young"}',
        (value) => typeof value === "string",
      ),
      form: {
        placeholder: "json",
        read: ([text]) => parseJson(text, "{") ?? text,
        write: (value) => [JSON.stringify(value)],
      },
    },
    { scope: "target", isPrivate: () => true },
  ),
  /** Whether a comparison also scores a forest, to show what a small tree gives up. Only `false` skips it. */
  reference: setting(onOrOff, {}),
  /** By learner id: options for that learner alone. */
  ownOptions: setting(ownOptions, {
    help: "an option of one learner alone; repeat for more",
    flag: "set",
    parameter: "options",
    key: "options",
  }),
};

type ValuesOf<Schema> = {
  [Name in keyof Schema]?: Schema[Name] extends Definition<infer Value> ? Value : never;
};

/** Settings by their names in the library. */
export type SettingOptions = ValuesOf<typeof SCHEMA>;
export type ProblemOptions = ValuesOf<typeof PROBLEM>;

/** A problem as it is asked for, whose target and goal may be left to the defaults. Plain JSON. */
export interface OpenProblem extends Omit<ProblemOptions, "testLatest" | "testGroups"> {
  splitBy?: SplitBy;
  testShare: number;
  seed: number;
}

/** Everything the user has chosen, as it is stored. Whatever is left out takes its default, or is guessed from the table. */
export interface Settings extends OpenProblem, Pick<SettingOptions, "learners" | "reference" | "segments"> {
  depth: MaxDepth;
  mergeLeaves: boolean;
  options: OwnOptions;
  /** These three decide no tree. They hold what another choice has displaced, until that is taken back. */
  setAside?: SetAside[];
  formerGoals?: Pick<OpenProblem, "costs" | "minRecall" | "flagShare">;
  /** The depth that was last chosen, where a limit on leaves has lifted it. */
  formerDepth?: MaxDepth;
  /** What was typed for the report, and where the embedded data is to be. No link holds them. */
  report?: { title?: string; note?: string };
  places?: { data?: string; test?: string };
}

/** For an earlier target its goal, and for the present one the roles that it had to give up. */
export type SetAside = [target: string, settings: Partial<Settings>];

/** A definition with all its names filled in. */
export interface Setting extends Definition<unknown> {
  option: keyof SettingOptions;
  flag: string;
  parameter: string;
  key: keyof Settings;
}

export function kebabCase(name: string): string {
  return name.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`);
}

export const SETTINGS = Object.entries(SCHEMA).map(([option, definition]) => {
  const { flag = kebabCase(option), parameter = flag, key = option } = definition;
  return { ...definition, option, flag, parameter, key } as Setting;
});

const PROBLEM_SETTINGS = SETTINGS.filter(({ option }) => option in PROBLEM);

/** Those that bind every learner, and that the library takes by name. */
export const FIT_SETTINGS = SETTINGS.filter(({ option }) => option in PROBLEM || option === "maxDepth");

export const DEFAULT_SETTINGS = { ...eachOf(SETTINGS, (each) => each.default), options: {} } as Settings;

/** Spread over other settings, these clear all that means something for one target only, and for one table only. */
export const NO_TARGET_SETTINGS = {
  ...cleared(SETTINGS.filter(({ scope }) => scope === "target")),
  formerGoals: undefined,
  report: undefined,
};
export const NO_TABLE_SETTINGS = {
  ...cleared(SETTINGS.filter(({ scope }) => scope)),
  ...NO_TARGET_SETTINGS,
  setAside: undefined,
  places: undefined,
};

export function cleared(which: Setting[]): Partial<Settings> {
  return eachOf(which, () => undefined);
}

/** It has every key, in one order, so that problems can be compared as JSON and spread over settings. */
export function problemOf(settings: Settings): OpenProblem {
  return eachOf(PROBLEM_SETTINGS, ({ key }) => settings[key]) as OpenProblem;
}

/** One setting's value, as the library would be given it. */
export function valueIn(settings: Partial<Settings>, { key, splitKind }: Setting): unknown {
  if (!splitKind) return settings[key];
  return settings.splitBy?.kind === splitKind ? settings.splitBy.column : undefined;
}

/** The columns that one setting names. */
export function columnsIn(settings: Partial<Settings>, setting: Setting): string[] {
  const value = (setting.namesColumns && valueIn(settings, setting)) || [];
  return isObject(value) ? Object.keys(value) : ([value].flat() as string[]);
}

function eachOf(which: Setting[], valueFor: (setting: Setting) => unknown): Partial<Settings> {
  return Object.fromEntries(which.map((each) => [each.key, valueFor(each)]));
}
