export interface Dialect {
  delimiter: string;
  quote: string;
  /** A quote inside a quoted cell may be written `\"`. */
  backslash?: boolean;
  /** Each whole line is in quotes, as when a spreadsheet saves a file that it had opened as one column. */
  wrapped?: boolean;
  /** Cells in a usual row. */
  width?: number;
}
