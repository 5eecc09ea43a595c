import type { PaintTheme } from "../../views/diagram/paint.ts";
import { treeToSvg } from "../../views/tree-to-svg.tsx";
import { figuresOf } from "../../views/trial-figures.ts";
import { mergesLeaves, type Subject } from "./subject.ts";

/** A tree larger than this is folded, to stay within what browsers let a canvas be. */
const LARGEST_PNG_SIDE = 7000;
const MOST_PIXELS = 40e6;
/** Sharp on a projector and in print. */
const PNG_SCALE = 2;

export function svgOf(subject: Subject, maxSize?: number): Blob {
  const { panel, fitted, unfolding } = subject;
  const { score } = figuresOf(fitted.trial);
  const svg = treeToSvg(fitted.trial.tree, {
    evidence: fitted.evidence,
    theme: pageTheme(),
    title: `${panel.configuration ? panel.label : "Decision"} tree for ${fitted.trial.tree.target.name}`,
    note: score && `${score.value} ${score.label}`,
    mergeLeaves: mergesLeaves(subject),
    unfolding,
    maxSize,
  });
  return new Blob([svg], { type: "image/svg+xml" });
}

export async function pngOf(subject: Subject): Promise<Blob> {
  const image = new Image();
  image.src = URL.createObjectURL(svgOf(subject, LARGEST_PNG_SIDE));
  await image.decode().finally(() => URL.revokeObjectURL(image.src));
  const scale = Math.min(PNG_SCALE, Math.sqrt(MOST_PIXELS / (image.width * image.height)));
  const canvas = new OffscreenCanvas(Math.round(image.width * scale), Math.round(image.height * scale));
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.convertToBlob({ type: "image/png" });
}

function pageTheme(): PaintTheme {
  const { theme } = document.documentElement.dataset;
  if (theme === "light" || theme === "dark") return theme;
  return matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
}
