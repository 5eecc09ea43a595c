import { readdirSync, readFileSync } from "node:fs";
import { Marked } from "marked";
import type { Plugin } from "vite";

const read = (path: string): string => readFileSync(path, "utf8");

/** Puts `docs` beside the app as plain pages with relative links, so that they work under any path, and offline. */
export function manual(): Plugin {
  return {
    name: "copse-manual",
    apply: "build",
    generateBundle() {
      const emit = (name: string, source: string | Uint8Array): string =>
        this.emitFile({ type: "asset", fileName: `manual/${name}`, source });
      emit("manual.css", read("src/views/theme.css") + read("scripts/manual.css"));
      const menu = markdown.parse(
        /## Jobs.*(?=## Samples)/s.exec(read("docs/index.md"))?.[0].replaceAll("## ", "") ?? "",
      );
      for (const name of readdirSync("docs/images"))
        emit(`images/${name}`, readFileSync(`docs/images/${name}`));
      for (const name of readdirSync("docs").filter((each) => each.endsWith(".md")))
        emit(name.replace(/md$/, "html"), pageOf(read(`docs/${name}`), `${menu}`));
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

function pageOf(source: string, menu: string): string {
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${/^# (.+)/.exec(source)?.[1]}</title>
<link rel="stylesheet" href="manual.css">
<link rel="icon" href="data:,">
${source.includes("\n<copse-demo") ? '<script type="module" src="../copse-element.js"></script>' : ""}
<header><a href="index.html">Copse's manual</a> <a href="../">Open the app</a></header>
<main>${`${markdown.parse(source)}`.replace(/<(pre|table)>/g, '<$1 tabindex="0">')}</main>
<nav aria-label="Pages">${menu}</nav>
</html>`;
}
