import { printable } from "../export/quote.ts";
import { showPassing, tell } from "./terminal.ts";

/** Work that ends sooner than this says nothing. */
const PATIENCE_MS = 2000;
const TICK_MS = 250;
/** A log cannot be written over, so it gets a line only this often. */
const LOG_INTERVAL_MS = 10_000;

/** Says on standard error what is taking so long: in a terminal on one line that is written over. */
export class StatusLine {
  readonly #timer = setInterval(() => this.#tick(), TICK_MS).unref();
  readonly #opened = performance.now();
  #step = { doing: "", hint: "", progress: "", started: 0, loggedAt: -Infinity };

  /** Starts a step. `hint` says what the user can do about it. */
  show(doing: string, hint = ""): void {
    this.#step = { doing, hint, progress: "", started: performance.now(), loggedAt: -Infinity };
  }

  advance(progress: string): void {
    this.#step.progress = progress;
  }

  end(): void {
    clearInterval(this.#timer);
    showPassing("");
  }

  #tick(): void {
    const now = performance.now();
    const { doing, hint, progress, started, loggedAt } = this.#step;
    if (now - this.#opened < PATIENCE_MS) return;
    const seconds = `${Math.round((now - started) / 1000)} s`;
    const line = printable(`${doing}: ${progress && `${progress} after `}${seconds}. ${hint}`).trimEnd();
    if (process.stderr.isTTY) showPassing(line);
    else if (now - started >= PATIENCE_MS && now - loggedAt >= LOG_INTERVAL_MS) {
      this.#step.loggedAt = now;
      tell(line);
    }
  }
}
