import { type ReactElement, useEffect, useState } from "react";
import { chunksOf } from "../../table/readers/bytes/source.ts";
import { textChunks } from "../../table/readers/bytes/text.ts";

const LINES_SHOWN = 40;
const LONGEST_LINE = 400;
const MOST_CHARACTERS = 2 ** 20;

interface FileTextProps {
  blob: Blob;
  encoding: string;
  headerLine?: number;
  onHeaderLine: (line: number) => void;
}

/** The file's first lines as they are, numbered, so that the header can be picked by eye. */
export function FileText({ blob, encoding, headerLine, onHeaderLine }: FileTextProps): ReactElement {
  const [lines, setLines] = useState<{ line: number; text: string }[]>([]);
  useEffect(() => {
    let isWanted = true;
    // Where the file cannot be read at all, the dialog already says why.
    void firstLines(blob, encoding)
      .catch(() => [])
      .then((texts) => isWanted && setLines(texts.map((text, index) => ({ line: index + 1, text }))));
    return () => {
      isWanted = false;
    };
  }, [blob, encoding]);

  return (
    <>
      <p className="data-hint">Click the line that holds the column names.</p>
      <div className="data-scroller file-text">
        {lines.map(({ line, text }) => (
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

async function firstLines(blob: Blob, encoding: string): Promise<string[]> {
  let start = "";
  for await (const { text } of textChunks({ size: blob.size, chunks: () => chunksOf(blob) }, encoding)) {
    start += text;
    if (start.length > MOST_CHARACTERS || start.split("\n", LINES_SHOWN + 1).length > LINES_SHOWN) break;
  }
  return start
    .trimEnd()
    .split(/\r?\n/, LINES_SHOWN)
    .map((line) => line.slice(0, LONGEST_LINE));
}
