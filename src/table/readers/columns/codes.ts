// Numbers that name things, such as families or postcodes, and do not measure them.
import { wordsOf } from "../../infer/left-out.ts";
import type { Collector } from "./collector.ts";

const CODE_NAME =
  /(^| )(id|code|no|nr|num|key|zip|zipcode|postcode|phone|account|sku|icd\d*|version|family|strain|genotype|variety|batch|lot|site|plot|block|group|class|type|route|room|ward|store|subject)$/;
const AMOUNT_NAME =
  /(^| )(age|amount|count|cost|days|dose|duration|height|hours|income|length|minutes|price|qty|quantity|rate|salary|score|total|value|visits|weight|years?)( |$)/;
/** "136A" and "B12", but not the slips "1O0" and "12k". */
const NUMBERED = /^(\d+[A-HJ-NP-Z]|\d+[a-d]|[A-Z]{1,3}-?\d+[A-Z]?)$/;
/** One or two words, unlike a remark. */
const NAME = /^(?=.*\p{L})[\p{L}\d][\p{L}\d./_-]{0,19}( [\p{Lu}\d][\p{L}\d]*)?$/u;
/** So many different names are no slips of the hand. In lower case, as remarks are typed, it takes twice as many. */
const MANY_NAMES = 5;
const FEW_LABELS = 10;

/** Of the spellings in a column of whole numbers that are no number, one which shows that all are labels. */
export function labelAmongCodes(
  cells: Collector,
  unreadable: number[],
  numbers: Float64Array,
): number | undefined {
  const { spellings, counts, plan } = cells;
  const words = wordsOf(plan.name);
  const names = unreadable.filter((code) => NAME.test(spellings[code]));
  if (CODE_NAME.test(words)) return names[0];
  if (AMOUNT_NAME.test(words)) return undefined;
  const proper = names.filter((code) => !/^\p{Ll}+$/u.test(spellings[code]));
  if (proper.length + names.length >= 2 * MANY_NAMES) return names[0];
  const numbered = names.filter((code) => NUMBERED.test(spellings[code]));
  const recurring = numbered.find((code) => counts[code] > 1);
  return (
    recurring ?? (numbered.length > 0 && countUp([numbers, cells.numbers ?? []]) ? numbered[0] : undefined)
  );
}

/** True where nearly every number from 1 to the greatest is there. */
function countUp(lists: Iterable<number>[]): boolean {
  const different = new Set<number>();
  let greatest = 0;
  for (const list of lists) {
    for (const number of list) if (number > 0) different.add(number);
  }
  for (const number of different) greatest = Math.max(greatest, number);
  return different.size >= 0.9 * greatest;
}

/** Digits that a file stores as text are labels where they look like codes. Others are measurements that were never converted. */
export function areStoredCodes({ spellings, rows, plan, storedAsText }: Collector): boolean {
  if (!storedAsText || !spellings.every((text) => /^-?[\d.]*$/.test(text))) return false;
  const words = wordsOf(plan.name);
  if (storedAsText.isCategory || CODE_NAME.test(words)) return true;
  const digits = spellings.filter(Boolean);
  const areFew = digits.length <= Math.min(FEW_LABELS, rows / 2);
  const areAlike = digits.every((text) => /^\d{5,}$/.test(text) && text.length === digits[0].length);
  return !AMOUNT_NAME.test(words) && (areFew || areAlike);
}
