import { InputError } from "../core/input-error.ts";
import type { Setting, Settings } from "../study/problem/settings.ts";
import { AS_ATTRIBUTE, readSettings, takes, writeSettings } from "../study/problem/spelling.ts";
import { parseJson } from "../study/problem/text-forms.ts";
import type { ReadOverrides } from "../table/readers/options.ts";

/** An element's attributes by name. */
export type Attributes = ReadonlyMap<string, string>;

/** Unlike a link, which is read leniently, a wrong attribute is an error: its author can fix it. */
export function settingsIn(attributes: Attributes): Partial<Settings> {
  const givenFor = (setting: Setting): unknown => {
    const { parameter, form, accepts } = setting;
    const text = attributes.get(parameter);
    const value =
      text === undefined
        ? undefined
        : form.read(form.repeats ? readList(parameter, text, form.split) : [text]);
    if (value === undefined || takes(setting, value)) return value;
    throw wrongAttribute(parameter, text, accepts);
  };
  return readSettings(givenFor, AS_ATTRIBUTE);
}

/** The attributes that give these settings. Defaults are left out. */
export function attributesFor(settings: Settings): Map<string, string> {
  return new Map(
    writeSettings(settings).map(({ setting: { parameter, form }, texts }) => [
      parameter,
      form.repeats ? writeList(texts) : texts[0],
    ]),
  );
}

export function readOverrides(attributes: Attributes): ReadOverrides | undefined {
  const text = attributes.get("read");
  const sheet = attributes.has("sheet") ? { sheet: attributes.get("sheet") } : undefined;
  if (text === undefined) return sheet;
  const overrides = parseJson(text, "{");
  if (overrides) return { ...overrides, ...sheet };
  throw wrongAttribute("read", text, 'a JSON object such as {"delimiter": ";"}');
}

/** The `own-trees` attribute: the addresses of saved trees, or trees with their names. Neither is checked here. */
export function readTreeList(text: string): (string | { name: string; tree: unknown })[] {
  if (!/^\s*[[{]/.test(text)) return readList("own-trees", text);
  const list = parseJson(text, "[");
  const isEntry = (entry: { name?: unknown } | null): boolean =>
    typeof entry === "string" || (typeof entry?.name === "string" && "tree" in entry);
  if (Array.isArray(list) && list.every(isEntry)) return list;
  const accepts = 'URLs separated by commas, or a JSON array such as [{"name": "Mine", "tree": {…}}]';
  throw wrongAttribute("own-trees", text.length > 40 ? `${text.slice(0, 40)}…` : text, accepts);
}

/** The value of an attribute that takes one of a few words, or undefined if it is absent. */
export function readChoice<const Choice extends string>(
  attributes: Attributes,
  name: string,
  choices: readonly Choice[],
): Choice | undefined {
  const value = attributes.get(name);
  if (value === undefined) return undefined;
  const choice = choices.find((candidate) => candidate === value);
  if (choice) return choice;
  throw wrongAttribute(name, value, `one of ${choices.join(", ")}`);
}

/** The `src` attribute as an absolute URL, which a later client-side navigation cannot change the meaning of. */
export function readUrl(attributes: Attributes, base: string): string | undefined {
  const src = attributes.get("src");
  return src === undefined ? undefined : absoluteUrl(src, base, "src");
}

export function absoluteUrl(address: string, base: string, attribute: string): string {
  if (address.trim() !== "" && URL.canParse(address, base)) return new URL(address, base).href;
  throw new InputError(`"${address}" is not an address. Set "${attribute}" to the URL of a file.`);
}

export function wrongAttribute(name: string, value: string | undefined, accepts: string): InputError {
  return new InputError(`The "${name}" attribute takes ${accepts}, not "${value}".`);
}

function readList(attribute: string, text: string, split = (list: string) => list.split(",")): string[] {
  if (!text.trimStart().startsWith("[")) return split(text).flatMap((name) => name.trim() || []);
  const names = parseJson(text, "[");
  if (Array.isArray(names) && names.every((name) => typeof name === "string")) return names;
  throw wrongAttribute(attribute, text, "items separated by commas, or a JSON array of them");
}

function writeList(names: string[]): string {
  return names.some((name) => /^[[\s]|,|\s$/.test(name)) ? JSON.stringify(names) : names.join();
}
