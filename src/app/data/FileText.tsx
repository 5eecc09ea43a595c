import type { ReactElement } from "react";

interface FileTextProps {
  lines: string[];
  headerLine?: number;
  onHeaderLine: (line: number) => void;
}

/** The file's first lines as they are, numbered, so that the header can be picked by eye. */
export function FileText({ lines, headerLine, onHeaderLine }: FileTextProps): ReactElement | null {
  if (lines.length === 0) return null;
  return (
    <>
      <p className="note">Click the line that holds the column names.</p>
      <div className="scroller file-text">
        {lines
          .map((text, index) => ({ line: index + 1, text }))
          .map(({ line, text }) => (
            <button
              key={line}
              type="button"
              aria-pressed={line === headerLine}
              onClick={() => onHeaderLine(line)}
            >
              <span>{line}</span> {text}
            </button>
          ))}
      </div>
    </>
  );
}
