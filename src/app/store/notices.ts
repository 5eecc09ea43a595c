import { messageOf } from "../../core/input-error.ts";
import { type Notice, usePage } from "./page.ts";

const MOST_NOTICES = 3;
/** Good news leaves by itself. A fault stays until it is dismissed or put right. */
const INFO_MS = 8000;

/** Tells the user something. Saying the same thing again replaces the earlier notice. */
export function notify(notice: Notice): void {
  usePage.setState(({ notices }) => ({
    notices: [...notices.filter(({ text }) => text !== notice.text), notice].slice(-MOST_NOTICES),
  }));
  if (notice.isPassing ?? (notice.tone === "info" && !notice.action))
    setTimeout(() => dismiss((other) => other === notice), INFO_MS);
}

export function dismiss(isOver: (notice: Notice) => boolean): void {
  usePage.setState(({ notices }) => ({ notices: notices.filter((notice) => !isOver(notice)) }));
}

export function dismissErrors(): void {
  dismiss(({ tone }) => tone === "error");
}

export function notifyError(error: unknown): void {
  notify({ tone: "error", text: messageOf(error) });
}

/** Shows a notice with a Cancel button for as long as the work runs. Work that is cancelled has not failed. */
export async function withCancelNotice(
  text: string,
  work: (signal: AbortSignal) => Promise<void>,
  stop = new AbortController(),
): Promise<void> {
  notify({ tone: "info", text, action: { label: "Cancel", run: () => stop.abort() } });
  try {
    await work(stop.signal);
  } catch (error) {
    if (!stop.signal.aborted) throw error;
  } finally {
    dismiss((notice) => notice.text === text);
  }
}
