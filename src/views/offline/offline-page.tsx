import type { ReactElement } from "react";
import { renderToStaticMarkup } from "react-dom/server";
import { toRules } from "../../export/rules.ts";
import type { Trial } from "../../study/compare/trial.ts";
import type { TreeEvidence } from "../../study/inspect/summaries/evidence.ts";
import { saveTree } from "../../tree/file.ts";
import { shareable } from "../../tree/shareable.ts";
import { InOrder } from "../text/InOrder.tsx";
import theme from "../theme.css?raw";
import { treeToSvg } from "../tree-to-svg.tsx";
import { figuresOf } from "../trial-figures.ts";
import layout from "./offline-page.css?raw";

export interface FinishedTree {
  id: string;
  label: string;
  note?: string;
  fitted: { trial: Trial; evidence?: TreeEvidence };
}

/** The page may show what is inside it, and nothing else. */
const POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src data:";
/** Past this many pixels a picture is folded. The rules and the JSON stay whole. */
const LARGEST_PICTURE = 16_000;

/** One HTML file with the trees as pictures, rules and JSON. It has no script, and asks the network for nothing. */
export function offlinePage(source: string, panels: FinishedTree[], mergeLeaves: boolean): string {
  const targets = new Set(panels.map(({ fitted }) => fitted.trial.tree.target.name));
  const title = `Decision trees for ${[...targets].join(", ")}`;
  const page = (
    <html lang="en">
      <head>
        <meta charSet="utf-8" />
        <meta httpEquiv="Content-Security-Policy" content={POLICY} />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <title>{title}</title>
        <style>{theme + layout}</style>
      </head>
      <body>
        <h1>
          <InOrder>{title}</InOrder>
        </h1>
        <p>
          Grown by Copse from <bdi>{source}</bdi>.
        </p>
        <main>
          {panels.map((panel) => (
            <Figure key={panel.id} {...panel} mergeLeaves={mergeLeaves} />
          ))}
        </main>
      </body>
    </html>
  );
  return `<!doctype html>\n${renderToStaticMarkup(page)}\n`;
}

function Figure({ label, note, fitted, mergeLeaves }: FinishedTree & { mergeLeaves: boolean }): ReactElement {
  const { trial, evidence } = fitted;
  const { tree, learner } = trial;
  const { score, facts } = figuresOf(trial, mergeLeaves);
  const picture = (theme: "light" | "dark"): string => {
    const figure = score && `${score.value} ${score.label}`;
    const options = { evidence, theme, title: label, note: figure, mergeLeaves, maxSize: LARGEST_PICTURE };
    return dataUrl("image/svg+xml", treeToSvg(tree, options));
  };
  return (
    <section data-learner={learner} aria-label={label}>
      <picture>
        <source media="screen and (prefers-color-scheme: dark)" srcSet={picture("dark")} />
        <img src={picture("light")} alt={`The ${label} tree. Its rules follow.`} />
      </picture>
      <p>
        {facts.join(" · ")} ·{" "}
        <a download={`${learner}.json`} href={dataUrl("application/json", saveTree(tree))}>
          JSON
        </a>
      </p>
      {note && (
        <p>
          <InOrder>{note}</InOrder>
        </p>
      )}
      {shareable(tree).report?.warnings?.map((warning) => (
        <p key={warning}>
          <InOrder>{warning}</InOrder>
        </p>
      ))}
      <details>
        <summary>Rules</summary>
        <pre>{toRules(tree)}</pre>
      </details>
    </section>
  );
}

function dataUrl(type: string, text: string): string {
  return `data:${type};charset=utf-8,${encodeURIComponent(text)}`;
}
