import { InputError } from "../core/input-error.ts";
import { readCosts, writeCosts } from "../study/problem/goal.ts";
import type { ReadOverrides } from "../table/readers/options.ts";
import { readLink, writeLink } from "./link.ts";
import type { Settings } from "./settings.ts";

/** An element's attributes by name. */
export type Attributes = ReadonlyMap<string, string>;

/** Attributes that are spelt as in the app's links, with the setting that each gives and what it accepts. */
const AS_IN_LINKS: Record<string, [setting: keyof Settings, accepts: string]> = {
  target: ["target", "a column's name"],
  task: ["task", '"classification" or "regression"'],
  depth: ["depth", 'a whole number from 0, "none" or "auto"'],
  "max-leaves": ["maxLeaves", "a whole number from 1"],
  "min-leaf": ["minLeaf", "a whole number from 1"],
  "min-recall": ["minRecall", "a share such as 0.9"],
  positive: ["positive", "a class"],
  seed: ["seed", "a whole number"],
  "test-share": ["testShare", "a number from 0 to below 1"],
  "merge-leaves": ["mergeLeaves", '"true" or "false"'],
  time: ["splitBy", "a column's name"],
  group: ["splitBy", "a column's name"],
};

/** Unlike a link, which is read leniently, a wrong attribute is an error: its author is there to mend it. */
export function readSettings(attributes: Attributes): Partial<Settings> {
  const url = new URL("about:blank");
  const given = Object.keys(AS_IN_LINKS).filter((name) => attributes.has(name));
  for (const name of given) url.searchParams.set(name, attributes.get(name) ?? "");
  for (const option of words(attributes.get("options") ?? "")) {
    const [, name, value] = /^([a-z][\w-]*\.[a-z]\w*)=(.+)$/i.exec(option) ?? [];
    if (!name) throw wrongAttribute("options", option, 'settings such as "gosdt.lambda=0.01"');
    url.searchParams.set(name, value);
  }

  const { settings } = readLink(url);
  for (const name of given) {
    const [setting, accepts] = AS_IN_LINKS[name];
    if (settings[setting] === undefined) throw wrongAttribute(name, attributes.get(name), accepts);
  }
  const learners = attributes.get("learners");
  if (learners !== undefined) settings.learners = words(learners);
  for (const name of ["include", "exclude"] as const) {
    const columns = attributes.get(name);
    if (columns !== undefined) settings[name] = readList(name, columns);
  }
  const costs = attributes.get("cost");
  if (costs !== undefined) settings.costs = readCosts(readList("cost", costs));
  return settings;
}

/** The attributes that give these settings. Defaults are left out. */
export function writeSettings(settings: Settings): Map<string, string> {
  const { include, exclude, costs, ...others } = settings;
  const link = writeLink(new URL("about:blank"), { settings: others });
  const params = [...new URLSearchParams(link.hash.slice(1)), ...link.searchParams];
  const attributes = new Map(params.filter(([name]) => !name.includes(".")));
  const options = params.filter(([name]) => name.includes(".")).map((pair) => pair.join("="));
  if (options.length > 0) attributes.set("options", options.join(" "));
  if (include?.length) attributes.set("include", writeList(include));
  if (exclude) attributes.set("exclude", writeList(exclude));
  if (costs) attributes.set("cost", writeList(writeCosts(costs)));
  return attributes;
}

export function readOverrides(attributes: Attributes): ReadOverrides | undefined {
  const text = attributes.get("read");
  const sheet = attributes.has("sheet") ? { sheet: attributes.get("sheet") } : undefined;
  if (text === undefined) return sheet;
  const overrides = parseJson(text);
  if (typeof overrides === "object" && overrides && !Array.isArray(overrides))
    return { ...overrides, ...sheet };
  throw wrongAttribute("read", text, 'a JSON object such as {"delimiter": ";"}');
}

/** The `own-trees` attribute: the addresses of saved trees, or trees with their names. Neither is checked here. */
export function readTreeList(text: string): (string | { name: string; tree: unknown })[] {
  if (!/^\s*[[{]/.test(text)) return readList("own-trees", text);
  const list = parseJson(text);
  const isEntry = (entry: { name?: unknown } | null): boolean =>
    typeof entry === "string" || (typeof entry?.name === "string" && "tree" in entry);
  if (Array.isArray(list) && list.every(isEntry)) return list;
  const accepts = 'URLs separated by commas, or a JSON array such as [{"name": "Mine", "tree": {…}}]';
  throw wrongAttribute("own-trees", text.length > 40 ? `${text.slice(0, 40)}…` : text, accepts);
}

export function wrongAttribute(name: string, value: string | undefined, accepts: string): InputError {
  return new InputError(`The "${name}" attribute takes ${accepts}, not "${value}".`);
}

/** The distinct items of a list that is separated by commas or spaces. */
export function words(text: string): string[] {
  return [...new Set(text.split(/[\s,]+/).filter(Boolean))];
}

function readList(attribute: string, text: string): string[] {
  if (!text.trimStart().startsWith("[")) return text.split(",").flatMap((name) => name.trim() || []);
  const names = parseJson(text);
  if (Array.isArray(names) && names.every((name) => typeof name === "string")) return names;
  throw wrongAttribute(attribute, text, "items separated by commas, or a JSON array of them");
}

function writeList(names: string[]): string {
  return names.some((name) => /^[[\s]|,|\s$/.test(name)) ? JSON.stringify(names) : names.join();
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
