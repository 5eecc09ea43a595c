import type { OptionValue } from "../../learners/learner.ts";

/** How a value is written as text, in a flag, a link or an attribute. */
export interface TextForm<Value> {
  /** Stands for the value in the command's help. A flag without one is a switch. */
  placeholder?: string;
  /** A value has several texts: the flag or the link's parameter is repeated, and the attribute is a list. */
  repeats?: boolean;
  /** Cuts an attribute into its texts, where a comma alone cannot. */
  split?(attribute: string): string[];
  /** Text that is not valid is passed on as it was typed, for the setting's check to quote. */
  read(texts: string[]): unknown;
  write(value: Value): string[];
}

export type Costs = Record<string, number> | "balanced";

/** By learner id, then by option name. */
export type OwnOptions = Record<string, Record<string, OptionValue>>;

/** A learner's id and one of its options, as in `cart.prune`. */
export const OWN_OPTION = /^([a-z][\w-]*)\.([a-z]\w*)$/i;

export const COLUMNS_FORM: TextForm<string[]> = {
  placeholder: "columns",
  repeats: true,
  read: (texts) => texts.filter(Boolean),
  write: (names) => names,
};

/** Items such as `bad=5`, or the one word `balanced`. */
export const COSTS_FORM: TextForm<Costs> = {
  placeholder: "label=n|balanced",
  repeats: true,
  read(texts) {
    const items = texts.filter(Boolean);
    if (items.length === 0) return undefined;
    if (items.length === 1 && items[0] === "balanced") return "balanced";
    const entries = items.map((item) => {
      const [, label = item, cost = ""] = /^(.*)=(.*)$/s.exec(item) ?? [];
      return [label, parseValue(cost)];
    });
    return Object.fromEntries(entries);
  },
  write: (costs) => (costs === "balanced" ? [costs] : Object.entries(costs).map((entry) => entry.join("="))),
};

/** Items such as `per_area=price / area`. A name with an equals sign in it goes in backticks. */
export function byColumnForm<Value extends string>(placeholder: string): TextForm<Record<string, Value>> {
  return {
    placeholder,
    repeats: true,
    split(attribute) {
      const items = [""];
      let depth = 0;
      for (const [token] of attribute.matchAll(/"(\\.|[^"])*"|'(\\.|[^'])*'|`[^`]*`|./gs)) {
        depth += Number("([".includes(token)) - Number(")]".includes(token));
        items.push(token === "," && depth === 0 ? "" : items.pop() + token);
      }
      return items;
    },
    read(texts) {
      const entries = new Map<string, string>();
      for (const item of texts.filter((text) => text.trim())) {
        const [, ticked, plain, value] = /^(?:\s*`((?:[^`]|``)*)`\s*|([^=]*))=(.*)$/s.exec(item) ?? [];
        const name = ticked?.replaceAll("``", "`") ?? plain?.trim();
        if (!name || entries.has(name)) return item;
        entries.set(name, value.trim());
      }
      return entries.size > 0 ? Object.fromEntries(entries) : undefined;
    },
    write: (byColumn) =>
      Object.entries(byColumn).map(
        ([name, value]) => `${/^[\w.]+$/.test(name) ? name : `\`${name.replaceAll("`", "``")}\``}=${value}`,
      ),
  };
}

/** Items such as `cart.prune=true`. */
export const OWN_OPTIONS_FORM: TextForm<OwnOptions> = {
  placeholder: "learner.option=value",
  repeats: true,
  read(texts) {
    const byLearner = new Map<string, OwnOptions[string]>();
    for (const item of texts.flatMap(words)) {
      const [, key = "", value] = /^(.+?)=(.+)$/.exec(item) ?? [];
      const [, learner, name] = OWN_OPTION.exec(key) ?? [];
      if (!learner) return item;
      byLearner.set(learner, { ...byLearner.get(learner), [name]: parseValue(value) });
    }
    return Object.fromEntries(byLearner);
  },
  write: (byLearner) =>
    Object.entries(byLearner).flatMap(([learner, options]) =>
      Object.entries(options).map(([name, value]) => `${learner}.${name}=${value}`),
    ),
};

/** The distinct items of a list that is separated by commas or spaces. */
export function words(text: string): string[] {
  return [...new Set(text.split(/[\s,]+/).filter(Boolean))];
}

/** A number or a boolean, if the text spells one. */
export function parseValue(text: string): OptionValue {
  if (text === "true" || text === "false") return text === "true";
  return text.trim() !== "" && Number.isFinite(Number(text)) ? Number(text) : text;
}

/** The object or array that the text holds. Nothing, unless it is valid JSON that opens with this bracket. */
export function parseJson(text: string, bracket: "{" | "["): object | undefined {
  try {
    return text.trimStart().startsWith(bracket) ? JSON.parse(text) : undefined;
  } catch {
    return undefined;
  }
}
