import { type Notice, useApp } from "./state.ts";

const MOST_NOTICES = 3;
/** Good news leaves by itself. A fault stays until it is dismissed or put right. */
const INFO_MS = 8000;

/** Tells the user something. Saying the same thing again replaces the earlier notice. */
export function notify(notice: Notice): void {
  useApp.setState(({ notices }) => ({
    notices: [...notices.filter(({ text }) => text !== notice.text), notice].slice(-MOST_NOTICES),
  }));
  if (notice.tone === "info" && !notice.action)
    setTimeout(() => dismiss((other) => other === notice), INFO_MS);
}

export function dismiss(isOver: (notice: Notice) => boolean): void {
  useApp.setState(({ notices }) => ({ notices: notices.filter((notice) => !isOver(notice)) }));
}

export function dismissErrors(): void {
  dismiss(({ tone }) => tone === "error");
}
