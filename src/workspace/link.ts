import { type Setting, type Settings, valueIn } from "../study/problem/settings.ts";
import { AS_PARAMETER, readSettings, writeSettings } from "../study/problem/spelling.ts";
import { OWN_OPTION, parseJson } from "../study/problem/text-forms.ts";
import type { ReadOverrides } from "../table/readers/options.ts";

/** A file of the user's own, which a link can only ask for. */
export interface FileId {
  name: string;
  /** Of its contents. */
  fingerprint: string;
}

/** All that decides the learners' trees. Of the table it holds only the names of its files, columns and labels. */
export interface Link {
  sample?: string;
  file?: FileId;
  read?: ReadOverrides;
  /** The file that the trees are scored on, unless rows are held out. */
  test?: FileId;
  /** MetaTree's, unless it is the shipped one. */
  model?: FileId;
  settings: Partial<Settings>;
}

const KEPT_PARAMETERS = ["backend"];
/** By the parameter that names a file, the one that holds its fingerprint. */
const FINGERPRINTS = { file: "fingerprint", test: "test-fingerprint", model: "model-fingerprint" };

/** Reads the query and the fragment alike. A setting that makes no sense is left out, and `onFault` hears why. */
export function readLink(url: URL, onFault: (fault: string) => void): Link {
  const params = new URLSearchParams(`${url.search}&${url.hash.slice(1)}`);
  const text = (name: string): string | undefined => params.get(name) ?? undefined;
  const ownOptions = [...params].filter(([name]) => OWN_OPTION.test(name)).map((pair) => pair.join("="));
  const givenFor = ({ option, parameter, form }: Setting): unknown => {
    const texts = option === "ownOptions" ? ownOptions : params.getAll(parameter);
    return texts.length > 0 ? form.read(texts) : undefined;
  };
  const fileId = (kind: keyof typeof FINGERPRINTS): FileId | undefined =>
    params.has(kind) ? { name: text(kind) ?? "", fingerprint: text(FINGERPRINTS[kind]) ?? "" } : undefined;
  const sample = text("sample");
  const read = parseJson(text("read") ?? "", "{");
  const link = {
    sample,
    file: sample === undefined ? fileId("file") : undefined,
    read,
    test: fileId("test"),
    model: fileId("model"),
  };
  return { ...onlyGiven(link), settings: readSettings(givenFor, AS_PARAMETER, onFault) };
}

export function onlyGiven<Fields extends object>(fields: Fields): Partial<Fields> {
  return Object.fromEntries(
    Object.entries(fields).filter(([, value]) => value !== undefined),
  ) as Partial<Fields>;
}

/** Writes what differs from the defaults. Names of files, columns and labels go in the fragment, which no server is ever sent. */
export function writeLink(current: URL, link: Link): URL {
  const { sample, read, settings } = link;
  const query = new URLSearchParams(
    [...current.searchParams].filter(([name]) => KEPT_PARAMETERS.includes(name)),
  );
  if (sample !== undefined) query.set("sample", sample);

  const fragment = new URLSearchParams();
  for (const kind of ["file", "test", "model"] as const) {
    if (!link[kind]) continue;
    fragment.set(kind, link[kind].name);
    fragment.set(FINGERPRINTS[kind], link[kind].fingerprint);
  }
  if (read) fragment.set("read", JSON.stringify(read));
  for (const { setting, texts } of writeSettings(settings)) {
    const params = setting.isPrivate?.(valueIn(settings, setting)) ? fragment : query;
    // An empty list must still be written, to override the columns that a sample leaves out.
    for (const text of texts.length > 0 ? texts : [""]) {
      // A learner's option is a parameter of its own.
      const [name, value] = setting.option === "ownOptions" ? text.split("=") : [setting.parameter, text];
      if (name) params.append(name, value);
    }
  }

  return Object.assign(new URL(current), { search: `${query}`.replaceAll("%2C", ","), hash: `${fragment}` });
}
