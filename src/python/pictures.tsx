// What a notebook saves: HTML with no script and no link, which needs no kernel.
import type { ReactElement } from "react";
import { renderToStaticMarkup } from "react-dom/server";
import { MARKS } from "../embed/host-theme.ts";
import type { Tree } from "../tree/tree.ts";
import { InOrder } from "../views/text/InOrder.tsx";
import { type SvgOptions, treeToSvg } from "../views/tree-to-svg.tsx";

export type Picture = SvgOptions & { tree: Tree };

/** A wider tree is folded, since it would shrink until it could not be read. */
const WIDEST = 1400;

// An untrusted notebook loses these styles, and then shows the light pictures.
const STYLES = `
.copse-pictures { display: flex; flex-wrap: wrap; gap: 8px; align-items: start }
.copse-pictures.copse-pictures img { zoom: 0.8; max-width: 100%; height: auto; margin: 0; border: 1px solid #8884; border-radius: 10px; box-sizing: border-box }
:is(${MARKS.dark}) .copse-light { display: none !important }
:is(${MARKS.dark}) .copse-dark { display: inline !important }`;

export function picturesHtml(pictures: Picture[]): string {
  return renderToStaticMarkup(
    <div className="copse-pictures">
      <style>{STYLES}</style>
      {pictures.flatMap(({ tree, ...options }) =>
        (["light", "dark"] as const).map((theme) => (
          <img
            key={`${options.title} ${theme}`}
            className={`copse-${theme}`}
            style={theme === "dark" ? { display: "none" } : undefined}
            alt={options.title ?? `Decision tree for ${tree.target.name}`}
            src={dataUrl(treeToSvg(tree, { ...options, theme, maxSize: WIDEST }))}
          />
        )),
      )}
    </div>,
  );
}

export function verdictHtml(text: string, more: string[]): string {
  const line = (words: string): ReactElement => <InOrder>{words}</InOrder>;
  return renderToStaticMarkup(
    <div className="copse-verdict" style={{ margin: "8px 0" }}>
      <p style={{ margin: "0 0 4px" }}>
        <strong>{line(text)}</strong>
      </p>
      {more.map((words) => (
        <p key={words} style={{ margin: "0 0 4px", opacity: 0.75 }}>
          {line(words)}
        </p>
      ))}
    </div>,
  );
}

function dataUrl(svg: string): string {
  return `data:image/svg+xml;base64,${Buffer.from(svg).toString("base64")}`;
}
