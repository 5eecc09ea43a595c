import { cpus, totalmem } from "node:os";
import type { Measurement, SpeedResult } from "./case.ts";

const COLUMNS = [
  "Work",
  "Beside",
  "Time",
  "Ratio",
  "Target",
  "Met",
  "First run",
  "CPU time",
  "Peak MB",
  "Outcome",
];

export function heading(): string {
  const machine = `${cpus()[0].model.trim()}, ${cpus().length} cores, ${Math.round(totalmem() / 2 ** 30)} GB`;
  return [
    `${machine}, Node ${process.versions.node}. Each pair of figures is Copse's, then the peer's.`,
    "",
    line(COLUMNS),
    line(COLUMNS.map(() => "---")),
  ].join("\n");
}

function meetsTarget({ copse, theirs, target }: SpeedResult): boolean {
  const isSmallEnough = target.memory === undefined || copse.peakMb <= target.memory * theirs.peakMb;
  return copse.ms <= target.time * theirs.ms && isSmallEnough;
}

export function row(comparison: SpeedResult): string {
  const { work, copse, peer, theirs, target } = comparison;
  const pair = (text: (measurement: Measurement) => string): string => `${text(copse)} / ${text(theirs)}`;
  const withMemory = (ratio: number): string => (target.memory ? `, ${figure(ratio)}× the memory` : "");
  return line([
    work,
    peer,
    pair(({ ms }) => duration(ms)),
    timeRatio(copse.ms / theirs.ms) + withMemory(copse.peakMb / theirs.peakMb),
    target.time === 1 ? "faster" : timeRatio(target.time) + withMemory(target.memory ?? 0),
    meetsTarget(comparison) ? "yes" : "**no**",
    pair(({ firstMs }) => duration(firstMs)),
    pair(({ cpuMs }) => duration(cpuMs)),
    pair(({ peakMb }) => peakMb.toFixed(0)),
    copse.outcome === theirs.outcome ? copse.outcome : pair(({ outcome }) => outcome),
  ]);
}

function line(cells: string[]): string {
  return `| ${cells.join(" | ")} |`;
}

function timeRatio(ratio: number): string {
  return ratio < 1 ? `${figure(1 / ratio)}× as fast` : `${figure(ratio)}× the time`;
}

function duration(ms: number): string {
  return ms < 999.5 ? `${figure(ms)} ms` : `${figure(ms / 1000)} s`;
}

function figure(value: number): string {
  return value.toLocaleString("en", { maximumSignificantDigits: 3 });
}
