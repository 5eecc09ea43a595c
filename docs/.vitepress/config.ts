import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { type DefaultTheme, defineConfig, type MarkdownRenderer } from "vitepress";
import { copyEmbedFiles } from "../../src/cli/embed-files.ts";

const DOCS = join(import.meta.dirname, "..");
const base = process.env.COPSE_DOCS_BASE ?? "/";

/** A page that is in no section is listed at the end, so that none is ever lost. */
const SECTIONS = {
  "Using Copse": [
    "using-the-app",
    "reading-files",
    "workbooks",
    "reading-a-tree",
    "questions",
    "goals",
    "comparing",
    "honest-scores",
    "editing",
    "exports",
    "report",
    "embedding",
    "hosting",
  ],
  Reference: ["library", "cli", "tree-format", "project-format"],
  Learners: ["learners", "model", "checkpoint", "tao", "gosdt", "oct", "hyperplanes"],
  Measurements: ["experiments", "tao-paper", "speed", "model-speed"],
  Inside: ["architecture"],
};

function sidebar(): DefaultTheme.SidebarItem[] {
  const pages = readdirSync(DOCS).flatMap((file) => /^(?!index\.)(.+)\.md$/.exec(file)?.[1] ?? []);
  const unlisted = pages.filter((page) => !Object.values(SECTIONS).flat().includes(page));
  const item = (page: string): DefaultTheme.SidebarItem => ({
    text: /^# (.+)/m.exec(readFileSync(join(DOCS, `${page}.md`), "utf8"))?.[1] ?? page,
    link: `/${page}`,
  });
  return Object.entries({ ...SECTIONS, More: unlisted })
    .map(([text, listed]) => ({ text, items: listed.filter((page) => pages.includes(page)).map(item) }))
    .filter(({ items }) => items.length > 0);
}

/** The site holds no source files, so a link out of `docs` keeps only its text. */
function unlinkSourceFiles(markdown: MarkdownRenderer): void {
  markdown.core.ruler.push("unlink-source-files", ({ tokens }) => {
    let isInside = false;
    for (const token of tokens.flatMap(({ children }) => children ?? [])) {
      if (token.type === "link_open") isInside = token.attrGet("href")?.startsWith("../") ?? false;
      if (isInside && token.tag === "a") Object.assign(token, { type: "text", content: "" });
    }
  });
}

export default defineConfig({
  title: "Copse",
  description: "Drop a CSV and compare decision trees from a dozen learners.",
  base,
  head: [["script", { type: "module", src: `${base}copse/copse-element.js` }]],
  markdown: { config: unlinkSourceFiles },
  vue: { template: { compilerOptions: { isCustomElement: (tag) => tag.startsWith("copse-") } } },
  themeConfig: { sidebar: sidebar(), search: { provider: "local" } },
  async buildEnd({ outDir }) {
    await copyEmbedFiles(join(outDir, "copse"), process.env.COPSE_DIST);
  },
});
