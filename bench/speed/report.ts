import { cpus, totalmem } from "node:os";
import type { Measurement, SpeedResult } from "./case.ts";

const COLUMNS = ["Work", "Beside", "Time", "Ratio", "First run", "CPU time", "Peak MB", "Outcome"];

export function heading(): string {
  const machine = `${cpus()[0].model.trim()}, ${cpus().length} cores, ${Math.round(totalmem() / 2 ** 30)} GB`;
  return [
    `${machine}, Node ${process.versions.node}. Each pair of figures is Copse's, then the peer's.`,
    "",
    line(COLUMNS),
    line(COLUMNS.map(() => "---")),
  ].join("\n");
}

export function row({ work, copse, peer, theirs, comparesMemory }: SpeedResult): string {
  const pair = (text: (measurement: Measurement) => string): string => `${text(copse)} / ${text(theirs)}`;
  const memoryRatio = comparesMemory ? `, ${figure(copse.peakMb / theirs.peakMb)}× the memory` : "";
  return line([
    work,
    peer,
    pair(({ ms }) => duration(ms)),
    timeRatio(copse.ms / theirs.ms) + memoryRatio,
    `${pair(({ firstMs }) => duration(firstMs))} (${figure(copse.firstMs / theirs.firstMs)}×)`,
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
