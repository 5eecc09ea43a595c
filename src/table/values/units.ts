import { splitNumeral } from "./number.ts";

/** Marks that name the same unit. A bare sign may stand for any currency that uses it. */
const SAME_UNITS = [
  "$ US$ USD",
  "$ CA$ C$ CAD",
  "$ AU$ A$ AUD",
  "€ EUR",
  "£ GBP",
  "¥ JPY 円",
  "¥ CNY 元",
  "$ NZ$",
  "$ HK$",
  "$ MX$",
  "$ S$",
  "° °C",
  "° °F",
  "₹ INR Rs Rs.",
  "₩ 원",
  "₽ RUB руб руб.",
  "R$ BRL",
  "kr kr. SEK",
  "kr kr. NOK",
  "kr kr. DKK",
  "zł PLN",
  "Kč CZK",
  "Fr. CHF",
  "lb lbs",
  "l L",
  "ml mL",
].map((marks) => marks.split(" "));

function isSameUnit(one: string, other: string): boolean {
  const isSame = (marks: string[]): boolean => marks.includes(one) && marks.includes(other);
  return one === other || SAME_UNITS.some(isSame);
}

/** The mark beside a number, whether or not the reader knows it: "kg" in "70 kg", "stone" in "11 stone". */
export function unitOf(text: string): string | undefined {
  return splitNumeral(text)?.unit || /^-?[\d.,]+ ?(\p{L}[\p{L}/]*)$/u.exec(text)?.[1];
}

/** The first of `units` that is none of those `known`. */
export function otherUnit(units: (string | undefined)[], known: string[]): string | undefined {
  return units.find((unit) => unit && !known.some((own) => isSameUnit(own, unit)));
}

/** True for marks that cannot all name one unit, such as $ and ¥, or kg and lb. */
export function areMixedUnits(units: string[]): boolean {
  return units.some((unit) => otherUnit(units, [unit]));
}
