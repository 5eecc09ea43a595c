// The module that anywidget loads. A notebook may save it with every comparison, so it only fetches the rest.
// The code and the rows come from the kernel as messages, which are never saved.
import type { Comparison, show } from "./show.tsx";

interface Parcel {
  rows: Record<string, DataView>;
  /** The page's code and the model, gzipped. They are left out if they were not asked for. */
  files?: Record<string, DataView>;
}

interface Model {
  get(name: "pictures" | "pictures_id"): string;
  get(name: "comparison"): Comparison;
  get(name: "saved"): Parcel | null;
  send(message: object): void;
  on(event: "msg:custom", listener: Listener): void;
  off(event: "msg:custom", listener: Listener): void;
}

type Listener = (message: { asker: number; rows: string[]; files: string[] }, buffers: DataView[]) => void;

/** Shared by all the comparisons on a page. The build makes `show.js` look up its files here. */
const page = globalThis as {
  copseFiles?: Record<string, string>;
  copseLoaded?: Promise<{ show: typeof show }>;
};

function ask(model: Model): Promise<Parcel> {
  const asker = Math.random();
  return new Promise((resolve) => {
    const listener: Listener = (message, buffers) => {
      if (message.asker !== asker) return;
      model.off("msg:custom", listener);
      const take = (names: string[]) =>
        Object.fromEntries(names.map((name) => [name, buffers.shift() as DataView]));
      resolve({ rows: take(message.rows), files: take(message.files) });
    };
    model.on("msg:custom", listener);
    model.send({ asker, needsFiles: !page.copseLoaded });
  });
}

async function load(files: Parcel["files"] = {}): Promise<{ show: typeof show }> {
  const urls: Record<string, string> = {};
  for (const [name, packed] of Object.entries(files)) {
    const stream = new Blob([packed as BlobPart]).stream().pipeThrough(new DecompressionStream("gzip"));
    const type = name.endsWith(".js") ? "text/javascript" : "";
    urls[name] = URL.createObjectURL(new Blob([await new Response(stream).blob()], { type }));
  }
  page.copseFiles = urls;
  return import(/* @vite-ignore */ urls["show.js"]);
}

function render({ model, el }: { model: Model; el: HTMLElement }): () => void {
  const life = new AbortController();
  // JupyterLab would take keys that are pressed in a tree for its own commands, such as "cut this cell".
  el.dataset.lmSuppressShortcuts = "true";
  // The bridge wrote this, and escaped all of the user's text.
  el.innerHTML = model.get("pictures");
  const start = async (): Promise<void> => {
    const { rows, files } = model.get("saved") ?? (await ask(model));
    page.copseLoaded ??= load(files);
    const { show } = await page.copseLoaded;
    if (life.signal.aborted) return;
    const onEdit = (name: string, json: string): void => model.send({ name, json });
    // The saved pictures give way for as long as the live trees are on the page.
    const style = document.createElement("style");
    style.textContent = `#${model.get("pictures_id")} { display: none }`;
    el.classList.add("copse-live");
    el.replaceChildren(style, show(model.get("comparison"), rows, onEdit, life.signal));
  };
  // Without a kernel there is never an answer, and the pictures stay.
  start().catch((error) => {
    el.classList.add("copse-live");
    el.append(`The live trees could not start: ${error}`);
  });
  return () => life.abort();
}

export default { render };
