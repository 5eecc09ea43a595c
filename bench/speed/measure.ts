import { execFile } from "node:child_process";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { mean, median } from "d3-array";
import type { Measurement } from "./case.ts";

/** What a measured process prints as its last line, in JSON. */
export interface Timings {
  wallMs: number[];
  cpuMs: number[];
  peakMb: number;
  outcome: string;
}

const HERE = fileURLToPath(new URL(".", import.meta.url));
const ONE_THREAD = { OMP_NUM_THREADS: "1", OPENBLAS_NUM_THREADS: "1", MKL_NUM_THREADS: "1" };

/** Runs the `Task` that the module at `moduleUrl` exports as `name`. `input` travels as JSON. */
export function measureTask(
  moduleUrl: string,
  name: string,
  input: unknown,
  repeats = 3,
): Promise<Measurement> {
  const task = [moduleUrl, name, JSON.stringify(input), String(repeats)];
  return measureProcess(process.execPath, ["--expose-gc", "--import", "tsx", "time-task.ts", ...task]);
}

/** Runs a script from peers/ that calls `timing.report`. `COPSE_PYTHON` names the interpreter. */
export function measurePython(script: string, args: (string | number)[]): Promise<Measurement> {
  return measureProcess(process.env.COPSE_PYTHON ?? "python3", [`peers/${script}`, ...args.map(String)]);
}

export async function measureProcess(command: string, args: string[]): Promise<Measurement> {
  const { stdout } = await promisify(execFile)(command, args, {
    cwd: HERE,
    env: { ...process.env, ...ONE_THREAD },
  });
  const { wallMs, cpuMs, peakMb, outcome }: Timings = JSON.parse(stdout.trim().split("\n").at(-1) ?? "");
  return {
    ms: median(wallMs) ?? Number.NaN,
    cpuMs: median(cpuMs) ?? Number.NaN,
    firstMs: wallMs[0],
    peakMb,
    outcome,
  };
}

const TURNS = 3;

/** Measures two sides alternately, so that a shared machine's drift falls on both alike. */
export async function inTurns(
  ours: () => Promise<Measurement>,
  peer: () => Promise<Measurement>,
): Promise<{ copse: Measurement; theirs: Measurement }> {
  const [copse, theirs]: Measurement[][] = [[], []];
  for (let turn = 0; turn < TURNS; turn++) {
    copse.push(await ours());
    theirs.push(await peer());
  }
  return { copse: combine(copse, copse[0].outcome), theirs: combine(theirs, theirs[0].outcome) };
}

/** Several measurements as one, by the geometric mean of each figure. */
export function combine(measurements: Measurement[], outcome: string): Measurement {
  const meanOf = (figure: keyof Omit<Measurement, "outcome">): number =>
    Math.exp(mean(measurements, (measurement) => Math.log(measurement[figure])) ?? Number.NaN);
  return {
    ms: meanOf("ms"),
    cpuMs: meanOf("cpuMs"),
    firstMs: meanOf("firstMs"),
    peakMb: meanOf("peakMb"),
    outcome,
  };
}
