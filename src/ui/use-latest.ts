import { useState } from "react";

/** The value, or while it is undefined the last that was not, so that the page holds still during a query. */
export function useLatest<Value>(value: Value | undefined): Value | undefined {
  const [latest, setLatest] = useState(value);
  if (value !== undefined && value !== latest) setLatest(value);
  return value ?? latest;
}
