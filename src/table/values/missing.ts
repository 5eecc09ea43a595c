const SPREADSHEET_ERROR =
  /^(#(n\/a|n\/d|nv|na|[\p{L}¡¿/0_ ]+[!?]|nom|zahl|error)|#{3,}|err:\d{3}|-?1\.#(ind|qnan)\d*)$/iu;
const ALWAYS = /^(|n\/a|n\.a\.?|null|\?+|\\n|<na>|[(<[](null|nil|blank|empty|missing|none)[)>\]])$/i;
/** Case matters here: Nan and Nat are names. */
const NOT_A_NUMBER = /^(-?NaN|-?nan|NAN|NaT|undefined)$/;
/** Lets most identifiers past with one test. */
const ORDINARY = /^[a-z][\w -]*\d$/i;
const DASHES = /^([-–—−]+|\.+|…|_+)$/;
const AMONG_NUMBERS =
  /^(na|nan|none|nil|missing|unknown|unk|blank|empty|void|tbd|tba|n\.?[dcrv]\.?|n\/[dk]|k\. ?a\.?|s\/d|not (available|applicable|known|reported|recorded)|no data|н\/д|\*+|:|\.[a-z]|0000-00-00( 00:00:00)?|[$€£] ?[-–]|[-–] ?[$€£])$/i;

/** True for the spellings of "missing" that are never a label. */
export function isAlwaysMissing(text: string): boolean {
  return text.length < 20 && (ALWAYS.test(text) || NOT_A_NUMBER.test(text) || SPREADSHEET_ERROR.test(text));
}

/** Among numbers or dates, "None" and "unknown" can only mean that the value is missing. */
export function isMissingAmongNumbers(text: string): boolean {
  return isAlwaysMissing(text) || DASHES.test(text) || AMONG_NUMBERS.test(text);
}

/**
 * Tells a column's missing values from its labels. "NA" is Namibia among country codes, and "-" is a result
 * beside "+".
 */
export function missingTestAmong(spellings: string[]): (text: string) => boolean {
  const labels = spellings.slice(0, 1000).filter((text) => !isMissingAmongNumbers(text));
  const codes = labels.filter((text) =>
    /^([A-Z]{2}|APAC|EMEA|LATAM|ASIA|ANZ|MEA|OCE|ROW|EU[RW])$/i.test(text),
  );
  const isAnswer = (text: string) => /^(no|ok|hi|lo|ja|si)$/i.test(text);
  const areCodes = codes.filter((text) => !isAnswer(text)).length > labels.length / 2;
  const hasCodesLike = (text: string) => areCodes && codes.some((code) => isUpper(code) === isUpper(text));
  const hasSigns = labels.some((text) => /^[+±]+$/.test(text));
  return (text) => {
    if (ORDINARY.test(text)) return false;
    if (text === "NA" || text === "na") return !hasCodesLike(text);
    return isAlwaysMissing(text) || (DASHES.test(text) && !hasSigns);
  };
}

function isUpper(text: string): boolean {
  return text === text.toUpperCase();
}
