import { mkdirSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { createElement, type ReactElement } from "react";
import { renderToStaticMarkup } from "react-dom/server";
import { mean } from "../../src/evaluate/metrics.ts";
import { LineChart, type LineChartProps } from "../../src/views/charts/LineChart.tsx";
import { BarChart, type BarChartProps } from "./BarChart.tsx";

export function markdownTable(head: string[], rows: string[][]): string {
  const rule = head.map((_, column) => (column === 0 ? "---" : "---:"));
  return [head, rule, ...rows].map((cells) => `| ${cells.join(" | ")} |`).join("\n");
}

/** A signed mean and its standard error. */
export function withError(values: number[]): string {
  const centre = mean(values);
  const error = Math.sqrt(mean(values.map((value) => (value - centre) ** 2)) / (values.length - 1));
  return `${signed(centre)} ± ${error.toFixed(2)}`;
}

export function signed(value: number): string {
  return `${value >= 0 ? "+" : ""}${value.toFixed(2)}`;
}

export function columnMeans(rows: number[][]): number[] {
  return rows[0].map((_, column) => mean(rows.map((row) => row[column])));
}

const PLOT_WIDTH = 620;

export function saveLines(path: string | undefined, chart: Omit<LineChartProps, "width" | "height">): void {
  save(path, createElement(LineChart, { ...chart, width: PLOT_WIDTH, height: 300 }));
}

export function saveBars(path: string | undefined, chart: Omit<BarChartProps, "width">): void {
  save(path, createElement(BarChart, { ...chart, width: PLOT_WIDTH }));
}

/** Writes the chart as an SVG file, if a path was asked for. */
function save(path: string | undefined, chart: ReactElement): void {
  if (path === undefined) return;
  const svg = renderToStaticMarkup(chart);
  mkdirSync(dirname(path), { recursive: true });
  // A page of either theme may show the file, so it brings its own background.
  writeFileSync(path, `${svg.replace(">", '><rect width="100%" height="100%" fill="#fff"/>')}\n`);
}
