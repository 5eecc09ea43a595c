import type { MaxDepth, OptionValue } from "../learners/learner.ts";
import { usualDepth } from "../study/problem/configuration.ts";
import { readCosts, writeCosts } from "../study/problem/goal.ts";
import type { ReadOverrides } from "../table/readers/options.ts";
import { DEFAULT_SETTINGS, type Settings } from "./settings.ts";

/** A file of the user's own, which a link can only ask for. */
export interface FileId {
  name: string;
  /** Of its contents. */
  fingerprint: string;
}

/** All that decides the learners' trees. Of the table it holds only the names of its file, columns and labels. */
export interface Link {
  sample?: string;
  file?: FileId;
  read?: ReadOverrides;
  /** MetaTree's, unless it is the shipped one. */
  model?: FileId;
  settings: Partial<Settings>;
}

const LEARNER_OPTION = /^([a-z][\w-]*)\.([a-z]\w*)$/i;
const KEPT_PARAMETERS = ["backend"];
/** By the parameter that names a file, the one that holds its fingerprint. */
const FINGERPRINTS = { file: "fingerprint", model: "model-fingerprint" };

/** Reads the query and the fragment alike. Anything it cannot make sense of is ignored. */
export function readLink(url: URL): Link {
  const params = new URLSearchParams(`${url.search}&${url.hash.slice(1)}`);
  const text = (name: string): string | undefined => params.get(name) ?? undefined;
  const list = (name: string): string[] | undefined => (params.has(name) ? params.getAll(name) : undefined);
  const number = (name: string, isValid: (value: number) => boolean): number | undefined => {
    const value = parseValue(text(name) ?? "");
    return typeof value === "number" && isValid(value) ? value : undefined;
  };
  const oneOf = <const Choice>(name: string, choices: Choice[]): Choice | undefined =>
    choices.find((choice) => choice === text(name));

  const kind = (["time", "group"] as const).find((name) => params.has(name));
  const depth: MaxDepth | undefined =
    oneOf("depth", ["none", "auto"]) ?? number("depth", (value) => Number.isInteger(value) && value >= 0);
  // Whether these suit the table is for the problem to say, with a message.
  const [maxLeaves, minLeaf, minRecall] = ["max-leaves", "min-leaf", "min-recall"].map((name) =>
    number(name, () => true),
  );
  const settings: Partial<Settings> = {
    depth: depth ?? (maxLeaves === undefined ? undefined : usualDepth(maxLeaves)),
    ...{ maxLeaves, minLeaf, minRecall },
    costs: readCosts(params.getAll("cost")),
    positive: text("positive"),
    testShare: number("test-share", (value) => value >= 0 && value < 1),
    seed: number("seed", Number.isSafeInteger),
    learners: text("learners")?.split(",").filter(Boolean),
    options: readOptions(params),
    mergeLeaves: params.has("merge-leaves") ? text("merge-leaves") !== "false" : undefined,
    task: oneOf("task", ["classification", "regression"]),
    target: text("target"),
    include: list("include"),
    exclude: list("exclude")?.filter(Boolean),
    splitBy: kind && { kind, column: text(kind) ?? "" },
  };
  const fileId = (kind: "file" | "model"): FileId | undefined =>
    params.has(kind) ? { name: text(kind) ?? "", fingerprint: text(FINGERPRINTS[kind]) ?? "" } : undefined;
  const sample = text("sample");
  const read = parseObject(text("read") ?? "");
  const link = {
    sample,
    file: sample === undefined ? fileId("file") : undefined,
    read,
    model: fileId("model"),
  };
  return { ...onlyGiven(link), settings: onlyGiven(settings) };
}

export function onlyGiven<Fields extends object>(fields: Fields): Partial<Fields> {
  return Object.fromEntries(
    Object.entries(fields).filter(([, value]) => value !== undefined),
  ) as Partial<Fields>;
}

/** Writes what differs from the defaults. Names of files, columns and labels go in the fragment, which no server is ever sent. */
export function writeLink(current: URL, link: Link & { settings: Settings }): URL {
  const { sample, read, settings } = link;
  const query = new URLSearchParams(
    [...current.searchParams].filter(([name]) => KEPT_PARAMETERS.includes(name)),
  );
  const write = (name: string, value?: OptionValue, usual?: OptionValue): void => {
    if (value !== undefined && value !== usual) query.set(name, String(value));
  };
  write("sample", sample);
  write("depth", settings.depth, usualDepth(settings.maxLeaves));
  write("max-leaves", settings.maxLeaves);
  write("min-leaf", settings.minLeaf);
  write("min-recall", settings.minRecall);
  write("test-share", settings.testShare, DEFAULT_SETTINGS.testShare);
  write("seed", settings.seed, DEFAULT_SETTINGS.seed);
  write("task", settings.task);
  write("learners", settings.learners?.join());
  write("merge-leaves", settings.mergeLeaves, DEFAULT_SETTINGS.mergeLeaves);
  for (const [learner, options] of Object.entries(settings.options)) {
    for (const [name, value] of Object.entries(options)) write(`${learner}.${name}`, value);
  }

  const fragment = new URLSearchParams();
  for (const kind of ["file", "model"] as const) {
    if (!link[kind]) continue;
    fragment.set(kind, link[kind].name);
    fragment.set(FINGERPRINTS[kind], link[kind].fingerprint);
  }
  if (read) fragment.set("read", JSON.stringify(read));
  const { target, include = [], exclude, splitBy, costs, positive } = settings;
  if (target !== undefined) fragment.set("target", target);
  if (splitBy) fragment.set(splitBy.kind, splitBy.column);
  for (const cost of writeCosts(costs)) (costs === "balanced" ? query : fragment).append("cost", cost);
  if (positive !== undefined) fragment.set("positive", positive);
  for (const name of include) fragment.append("include", name);
  // An empty list must still be written, to override the columns that a sample leaves out.
  for (const name of sample && exclude?.length === 0 ? [""] : (exclude ?? []))
    fragment.append("exclude", name);

  return Object.assign(new URL(current), { search: `${query}`.replaceAll("%2C", ","), hash: `${fragment}` });
}

function readOptions(params: URLSearchParams): Settings["options"] | undefined {
  const byLearner = new Map<string, Record<string, OptionValue>>();
  for (const [key, value] of params) {
    const [, learner, name] = LEARNER_OPTION.exec(key) ?? [];
    if (learner) byLearner.set(learner, { ...byLearner.get(learner), [name]: parseValue(value) });
  }
  return byLearner.size > 0 ? Object.fromEntries(byLearner) : undefined;
}

function parseObject(text: string): object | undefined {
  try {
    return text.startsWith("{") ? JSON.parse(text) : undefined;
  } catch {
    return undefined;
  }
}

export function parseValue(text: string): OptionValue {
  if (text === "true" || text === "false") return text === "true";
  return text.trim() !== "" && Number.isFinite(Number(text)) ? Number(text) : text;
}
