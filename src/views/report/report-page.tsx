import type { ReactElement, ReactNode } from "react";
import { renderToStaticMarkup } from "react-dom/server";
import { version } from "../../../package.json" with { type: "json" };
import { reportCommand } from "../../export/command.ts";
import { printable } from "../../export/quote.ts";
import type { ReportFacts } from "../../study/inspect/report.ts";
import { describeRates } from "../../study/rate-wording.ts";
import { sideName } from "../../study/sides.ts";
import { countOf, formatCount, weightedBy } from "../../tree/format.ts";
import matrix from "../charts/matrix.css?raw";
import { LeavesTable } from "../leaves/LeavesTable.tsx";
import leavesStyle from "../leaves/leaves.css?raw";
import { describeLeaves } from "../leaves/wording.ts";
import legend from "../legend.css?raw";
import { InOrder } from "../text/InOrder.tsx";
import theme from "../theme.css?raw";
import { abridge } from "./abridge.ts";
import { Drawing } from "./Drawing.tsx";
import { Mistakes } from "./Mistakes.tsx";
import { publicRecipe } from "./private.ts";
import layout from "./report.css?raw";
import {
  cautionsOn,
  describeGoal,
  describeLearners,
  describeLeftOut,
  describeQuestion,
  describeRows,
  keyFigures,
  listFormulas,
  MOST_NOTES,
  nameFile,
  nameTree,
  notesOn,
  quoteBriefly,
  type Report,
} from "./wording.ts";

/** The page may show what is inside it, and nothing else. */
const POLICY = "default-src 'none'; style-src 'unsafe-inline'";
const MOST_COMMAND_LINES = 7;
/** In pixels: what the second page has for the leaves' rows and the command, and what two classes' errors add to that. */
const ROOM = { shared: 470, besideTwoClasses: 60, commandLine: 13 };

/** One HTML file that prints as two pages. It has no script, and asks the network for nothing. */
export function reportPage(report: Report): string {
  const { facts, recipe } = report;
  const title = `What predicts ${quoteBriefly(facts.study.problem.target)}?`;
  const command = reportCommand(publicRecipe(recipe, facts));
  const today = new Date().toLocaleDateString("en-GB", { dateStyle: "long" });
  const page = (
    <html lang="en" data-theme="light">
      <head>
        <meta charSet="utf-8" />
        <meta httpEquiv="Content-Security-Policy" content={POLICY} />
        {/* A phone shows it as it would a PDF: whole, to be zoomed. */}
        <meta name="viewport" content="width=820" />
        <title>{title}</title>
        <style>{[theme, legend, matrix, leavesStyle, layout].join("\n")}</style>
      </head>
      <body>
        <main>
          <div className="sheet">
            <header>
              <h1>
                <InOrder>{title}</InOrder>
              </h1>
              <p className="note">
                <InOrder>
                  A decision tree from {nameFile(recipe.file)} · {today}
                </InOrder>
              </p>
            </header>
            <dl>
              <Entry term="Question">{describeQuestion(facts.study)}</Entry>
              <Entry term="Goal">{describeGoal(facts.study)}</Entry>
              <Entry term="Compared">{describeLearners(report)}</Entry>
            </dl>
            <Verdict {...report} />
            <h2>
              {nameTree(report)}{" "}
              <small>
                {countOf(facts.leaves.lines.length, "leaf", "leaves")}, scored on{" "}
                {countOf(facts.leaves.overall[facts.side].rows, `${sideName(facts.study, facts.side)} row`)}
                <InOrder>{weightedBy(facts.leaves.weight)}</InOrder>
              </small>
            </h2>
            <ul className="figures">
              {keyFigures(facts).map(({ value, label, note }) => (
                <li key={label}>
                  <strong>{value}</strong> <InOrder>{label}</InOrder> <span className="note">{note}</span>
                </li>
              ))}
            </ul>
            {facts.rates && (
              <p className="note">
                <InOrder>{describeRates(facts.rates)}</InOrder>
              </p>
            )}
            <Drawing {...report} />
            <h2>The data</h2>
            <Data {...report} />
          </div>
          <div className="sheet">
            <h2>Its leaves</h2>
            <Leaves {...facts} commandLines={printedLines(command)} />
            <h2>Its errors</h2>
            <Mistakes {...facts} />
            <h2>How to reproduce it</h2>
            <Reproduction command={command} attachments={report.attachments} />
          </div>
        </main>
      </body>
    </html>
  );
  return `<!doctype html>\n${renderToStaticMarkup(page)}\n`;
}

function Entry({ term, children }: { term: string; children: ReactNode }): ReactNode {
  return (
    children && (
      <>
        <dt>{term}</dt>
        <dd>
          <InOrder>{children}</InOrder>
        </dd>
      </>
    )
  );
}

function Verdict(report: Report): ReactElement {
  const { kind, pick, headline, evidence } = report.verdict ?? {};
  // Green would seem to vouch for the tree below, which may be another than the pick.
  const tone = pick === report.recipe.about ? "good" : kind === "leak" ? "bad" : undefined;
  return (
    <section className="verdict" aria-label="Verdict" data-tone={tone}>
      <p className="headline">
        <strong>
          <InOrder>{headline?.stress ?? "There is no verdict"}</InOrder>
        </strong>
        <InOrder>{headline?.rest ?? ", since no learner's tree was compared."}</InOrder>
      </p>
      {evidence && (
        <p>
          <InOrder>{evidence}</InOrder>
        </p>
      )}
      {cautionsOn(report).map((caution) => (
        <p key={caution} className="caution">
          <InOrder>{caution}</InOrder>
        </p>
      ))}
    </section>
  );
}

function Data(report: Report): ReactElement {
  const notes = notesOn(report.facts).map((note) => (
    <p key={note}>
      <InOrder>{printable(note)}</InOrder>
    </p>
  ));
  return (
    <dl className="data">
      <Entry term="Rows">{describeRows(report)}</Entry>
      <Entry term="Formulas">{listFormulas(report.facts)}</Entry>
      <Entry term="Left out">
        <p>
          <InOrder>{describeLeftOut(report.facts)}</InOrder>
        </p>
      </Entry>
      {notes.length > 0 && (
        <Entry term="Notes">
          {notes.slice(0, MOST_NOTES)}
          {notes.length > MOST_NOTES && (
            <Unprinted summary={countOf(notes.length - MOST_NOTES, "more note")}>
              {notes.slice(MOST_NOTES)}
            </Unprinted>
          )}
        </Entry>
      )}
    </dl>
  );
}

function Leaves({
  tree,
  leaves,
  side,
  study,
  errors,
  commandLines,
}: ReportFacts & { commandLines: number }): ReactElement {
  const hasTwoClasses = "classes" in errors && errors.classes.length === 2;
  const room = ROOM.shared + (hasTwoClasses ? ROOM.besideTwoClasses : 0) - ROOM.commandLine * commandLines;
  const lines = abridge(tree, leaves, side, room);
  const isCut = lines.some(({ conditions, action }) => `${conditions}${action}`.includes("…"));
  const { length } = leaves.lines;
  const held = tree.nodes.filter(({ split }) => !split);
  const amount = `training ${leaves.weight === undefined ? "rows" : "weight"}`;
  const most = leaves.positive === undefined ? amount : `${amount} of ${quoteBriefly(leaves.positive)}`;
  const notes = [
    lines.length < length &&
      `Only ${lines.length} of the ${formatCount(length)} leaves fit here: those with the most ${most}.`,
    isCut && "“…” marks what is cut short.",
    (isCut || lines.length < length) && "The CSV of leaves, from Copse, has them all in full.",
    (tree.weight !== leaves.weight ||
      leaves.lines.some(({ number, train }) => train.rows !== held[number - 1].rows)) &&
      "The drawing has the tree's own counts, which differ: here each row of this file counts in the one leaf that predicts it.",
  ];
  return (
    <>
      <p className="note">
        <InOrder>{describeLeaves(leaves, side, study)}</InOrder>
      </p>
      <LeavesTable tree={tree} table={{ ...leaves, lines }} side={side} />
      <p className="note">
        <InOrder>{notes.filter(Boolean).join(" ")}</InOrder>
      </p>
    </>
  );
}

/** None, for a command that is too long to print. */
function printedLines(command: string): number {
  const lines = command.match(/.{1,104}/g)?.length ?? 0;
  return lines > MOST_COMMAND_LINES ? 0 : lines;
}

function Reproduction({
  command,
  attachments = [],
}: Pick<Report, "attachments"> & { command: string }): ReactElement {
  const block = (
    <pre>
      <InOrder>{command}</InOrder>
    </pre>
  );
  return (
    <>
      <p className="note">
        With Copse {version}, in the folder of the same data, this command gives the same figures.
        {attachments.length > 0 && " It needs what this report's HTML file carries:"}
        {attachments.map(({ name, text }) => (
          <a key={name} download={name} href={`data:text/plain;charset=utf-8,${encodeURIComponent(text)}`}>
            {name}
          </a>
        ))}
      </p>
      {printedLines(command) === 0 ? (
        <Unprinted summary="The command, which is too long to print">{block}</Unprinted>
      ) : (
        block
      )}
    </>
  );
}

/** What the paper has no room for opens on screen. */
function Unprinted({ summary, children }: { summary: string; children: ReactNode }): ReactElement {
  return (
    <details>
      <summary>{summary}</summary>
      {children}
    </details>
  );
}
