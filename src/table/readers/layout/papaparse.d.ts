// As much of papaparse as the tokeniser uses, for tsconfig.portable.json. Its own types would bring in Node's.
declare namespace Papa {
  class Parser {
    constructor(config: { delimiter: string; quoteChar: string; newline: string });
    parse(input: string, baseIndex: number, ignoreLastRow: boolean): ParseResult<string[]>;
  }
  interface ParseResult<Row> {
    data: Row[];
    errors: { code: string; row?: number; index?: number }[];
    meta: { cursor: number };
  }
}
export default Papa;
