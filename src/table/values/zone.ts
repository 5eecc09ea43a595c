// A zone is "UTC", an offset such as "+09:00", or a name such as "Asia/Tokyo".
const MINUTE_MS = 60_000;
/** Clocks change only on a quarter of an hour. */
const QUARTER_MS = 15 * MINUTE_MS;

/** The zone that lies this many minutes east of UTC. */
export function zoneAt(offset: number): string {
  if (offset === 0) return "UTC";
  return (offset < 0 ? "-" : "+") + new Date(Math.abs(offset) * MINUTE_MS).toISOString().slice(11, 16);
}

function offsetIn(text: string): number {
  const [, sign = "", hours = 0, minutes = 0] = /([-+])(\d\d):?(\d\d)?/.exec(text) ?? [];
  return Number(`${sign}1`) * (60 * +hours + +minutes) * MINUTE_MS;
}

/** Converts between instants and what the zone's clocks show, both in milliseconds. Undefined for an unknown name. */
export function clockIn(
  zone: string,
): Record<"fromInstant" | "toInstant", (time: number) => number> | undefined {
  let format: Intl.DateTimeFormat | undefined;
  try {
    if (!/^[-+]/.test(zone))
      format = new Intl.DateTimeFormat("en", { timeZone: zone, timeZoneName: "longOffset" });
  } catch {
    return undefined;
  }
  const offsets = new Map<number, number>();
  const offsetAt = (instant: number): number => {
    const quarter = format && Number.isFinite(instant) ? Math.floor(instant / QUARTER_MS) * QUARTER_MS : 0;
    if (!offsets.has(quarter)) offsets.set(quarter, offsetIn(format?.format(quarter) ?? zone));
    return offsets.get(quarter) as number;
  };
  return {
    fromInstant: (instant) => instant + offsetAt(instant),
    toInstant: (shown) => shown - offsetAt(shown - offsetAt(shown)),
  };
}
