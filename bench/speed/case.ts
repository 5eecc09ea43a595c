/** One program doing one piece of work, in a process of its own. */
export interface Measurement {
  /** The median wall time over the repeats. */
  ms: number;
  /** The median CPU time, over all threads. */
  cpuMs: number;
  /** The wall time of the first repeat, before any code has warmed up. */
  firstMs: number;
  /** How far resident memory rose above the idle process's, data included, by the end of the first repeat. */
  peakMb: number;
  /** What the work produced, such as a leaf count, to show that both sides did the same job. */
  outcome: string;
}

/** One row of the report. */
export interface SpeedResult {
  work: string;
  copse: Measurement;
  peer: string;
  theirs: Measurement;
  /** Whether the ratio of peak memory is reported beside that of time. */
  comparesMemory?: boolean;
}

/** The default export of a `NAME.case.ts` file in this folder. Each entry runs, and may fail, on its own. */
export type SpeedCase = (() => Promise<SpeedResult | SpeedResult[]>)[];

/** Prepares a task's data, untimed, and returns the work to time. That resolves to its outcome. */
export type Task<Input> = (input: Input) => Promise<() => Promise<string>>;
