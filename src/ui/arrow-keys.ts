import type { KeyboardEvent } from "react";

/** Moves the focus along a list of buttons that wraps round. Gives its new place, if the key is one that moves it. */
export function moveFocus(
  event: KeyboardEvent<HTMLElement>,
  back: string,
  forward: string,
): number | undefined {
  const buttons = [...event.currentTarget.querySelectorAll<HTMLElement>("button:enabled")];
  const index = buttons.indexOf(event.target as HTMLElement);
  const step = { [back]: index - 1, [forward]: index + 1, Home: 0, End: -1 }[event.key];
  if (step === undefined) return undefined;
  const next = (step + buttons.length) % buttons.length;
  event.preventDefault();
  buttons[next].focus();
  return next;
}
