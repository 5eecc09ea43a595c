import { type Setting, valueIn } from "../../study/problem/settings.ts";
import { AS_PARAMETER, readSettings, writeSettings } from "../../study/problem/spelling.ts";
import { OWN_OPTION, parseJson } from "../../study/problem/text-forms.ts";
import type { Project, UserFile } from "./project.ts";

const KEPT_PARAMETERS = ["backend"];
/** By the parameter that names a file, the one that holds its fingerprint. */
const FINGERPRINTS = { file: "fingerprint", test: "test-fingerprint", model: "model-fingerprint" };

/** Reads the query and the fragment alike. A setting that makes no sense is left out, and `onFault` hears why. */
export function readLink(url: URL, onFault: (fault: string) => void): Project {
  const params = new URLSearchParams(`${url.search}&${url.hash.slice(1)}`);
  const text = (name: string): string | undefined => params.get(name) ?? undefined;
  const ownOptions = [...params].filter(([name]) => OWN_OPTION.test(name)).map((pair) => pair.join("="));
  const givenFor = ({ option, parameter, form }: Setting): unknown => {
    const texts = option === "ownOptions" ? ownOptions : params.getAll(parameter);
    return texts.length > 0 ? form.read(texts) : undefined;
  };
  const fileId = (kind: keyof typeof FINGERPRINTS): UserFile | undefined =>
    params.has(kind) ? { name: text(kind) ?? "", fingerprint: text(FINGERPRINTS[kind]) ?? "" } : undefined;
  const sample = text("sample");
  const read = parseJson(text("read") ?? "", "{");
  const file = sample === undefined ? fileId("file") : undefined;
  const settings = readSettings(givenFor, AS_PARAMETER, onFault);
  return { sample, file, read, test: fileId("test"), model: fileId("model"), settings };
}

/** Writes what differs from the defaults. Names of files, columns and labels go in the fragment, which no server is ever sent. */
export function writeLink(current: URL, link: Project): URL {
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
