import { createStore } from "zustand/vanilla";
import { messageOf } from "../../core/input-error.ts";

const MOST_NOTICES = 3;
const MOMENT_MS = 8000;

export interface Notice {
  tone: "info" | "warning" | "error";
  text: string;
  /** Lesser points, which the user can open. */
  notes?: string[];
  action?: { label: string; run: () => void };
  /**
   * What ends it: by default a moment for good news, and for anything else the next change of a setting. Opening a table
   * ends all but those that wait to be dismissed.
   */
  until?: "moment" | "change" | "table" | "model" | "storage" | "dismissed";
}

/** What one tab is telling the user. No notice outlives its cause. */
export class Notices {
  readonly store = createStore<Notice[]>(() => []);

  /** Saying the same thing again replaces the earlier notice. */
  readonly notify = (given: Notice): void => {
    const notice = { until: given.tone === "info" ? "moment" : "change", ...given } as const;
    const others = this.store.getState().filter(({ text }) => text !== notice.text);
    this.store.setState([...others, notice].slice(-MOST_NOTICES), true);
    if (notice.until === "moment") setTimeout(() => this.dismiss((other) => other === notice), MOMENT_MS);
  };

  readonly notifyError = (error: unknown): void => this.notify({ tone: "error", text: messageOf(error) });

  dismiss(isOver: (notice: Notice) => boolean): void {
    this.store.setState((notices) => notices.filter((notice) => !isOver(notice)), true);
  }

  end(cause: Notice["until"]): void {
    this.dismiss(({ until }) => until === cause);
  }

  /** Shows a notice with a Cancel button for as long as the work runs. Work that is cancelled has not failed. */
  async during(
    text: string,
    work: (signal: AbortSignal) => Promise<void>,
    stop = new AbortController(),
  ): Promise<void> {
    this.notify({
      tone: "info",
      text,
      until: "dismissed",
      action: { label: "Cancel", run: () => stop.abort() },
    });
    try {
      await work(stop.signal);
    } catch (error) {
      if (!stop.signal.aborted) throw error;
    } finally {
      this.dismiss((notice) => notice.text === text);
    }
  }
}
