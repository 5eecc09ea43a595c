import { readdirSync, readFileSync } from "node:fs";
import { Marked } from "marked";
import type { Plugin } from "vite";

const STYLE = `
  body { max-width: 860px; margin: auto; padding: 16px 20px 64px; background: var(--copse-surface); color: var(--copse-ink); font: 15px / 1.6 var(--copse-font); }
  a { color: var(--copse-accent); }
  img { max-width: 100%; }
  code { font: 0.88em var(--copse-font-mono); }
  pre { padding: 12px; border-radius: var(--copse-radius); background: var(--copse-wash); }
  pre, table { display: block; overflow-x: auto; }
  table { border-collapse: collapse; font-size: 14px; }
  th, td { padding: 6px 16px 6px 0; border-bottom: 1px solid var(--copse-line); text-align: start; vertical-align: top; }`;

/** Puts `docs` beside the app as plain pages with relative links, so that they work under any path, and offline. */
export function manual(): Plugin {
  return {
    name: "copse-manual",
    apply: "build",
    generateBundle() {
      const emit = (name: string, source: string | Uint8Array): string =>
        this.emitFile({ type: "asset", fileName: `manual/${name}`, source });
      emit("manual.css", readFileSync("src/views/theme.css", "utf8") + STYLE);
      for (const name of readdirSync("docs/images"))
        emit(`images/${name}`, readFileSync(`docs/images/${name}`));
      for (const name of readdirSync("docs").filter((each) => each.endsWith(".md")))
        emit(name.replace(/md$/, "html"), pageOf(readFileSync(`docs/${name}`, "utf8")));
    },
  };
}

const markdown = new Marked({
  renderer: {
    heading({ tokens, text, depth }) {
      const id = text
        .toLowerCase()
        .replace(/[^\w\s-]/g, "")
        .trim()
        .replace(/\s+/g, "-");
      return `<h${depth} id="${id}">${this.parser.parseInline(tokens)}</h${depth}>`;
    },
    link({ tokens, href }) {
      const text = this.parser.parseInline(tokens);
      // The site holds no source files, so a link out of `docs` keeps only its text.
      return href.startsWith("../")
        ? text
        : `<a href="${href.replace(/^([\w-]+)\.md/, "$1.html")}">${text}</a>`;
    },
  },
});

function pageOf(source: string): string {
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${/^# (.+)/.exec(source)?.[1]}</title>
<link rel="stylesheet" href="manual.css">
${source.includes("\n<copse-demo") ? '<script type="module" src="../copse-element.js"></script>' : ""}
<nav><a href="../">Open Copse</a> · <a href="index.html">The manual</a></nav>
<main>${markdown.parse(source)}</main>
</html>`;
}
