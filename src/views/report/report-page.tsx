import type { ReactElement, ReactNode } from "react";
import { renderToStaticMarkup } from "react-dom/server";
import { version } from "../../../package.json" with { type: "json" };
import { reportCommand } from "../../export/command.ts";
import { printable } from "../../export/quote.ts";
import type { ReportFacts } from "../../study/inspect/report.ts";
import { describeRates } from "../../study/rate-wording.ts";
import { formatCount } from "../../tree/format.ts";
import matrix from "../charts/matrix.css?raw";
import { LeavesTable, Rule } from "../leaves/LeavesTable.tsx";
import leavesStyle from "../leaves/leaves.css?raw";
import { describeLeaves } from "../leaves/wording.ts";
import legend from "../legend.css?raw";
import { InOrder } from "../text/InOrder.tsx";
import theme from "../theme.css?raw";
import { Drawing } from "./Drawing.tsx";
import { type Finding, findingOf } from "./finding.ts";
import { Mistakes } from "./Mistakes.tsx";
import { publicRecipe } from "./private.ts";
import layout from "./report.css?raw";
import {
  cautionsOn,
  describeContest,
  describeGoal,
  describeLearners,
  describeLeftOut,
  describeQuestion,
  describeRows,
  keyFigures,
  learnerOf,
  listFormulas,
  nameFile,
  nameTree,
  notesOn,
  type Report,
  usualTitle,
} from "./wording.ts";

/** The page may show what is inside it, and nothing else. */
const POLICY = "default-src 'none'; style-src 'unsafe-inline'";
/** Past this many, the table is for a spreadsheet. */
const MOST_LEAVES = 1000;

/** One HTML file, which the browser divides into pages. It has no script, and asks the network for nothing. */
export function reportPage(report: Report): string {
  const { facts, recipe } = report;
  const title = recipe.title?.trim() || usualTitle(facts.study.problem.target);
  const finding = findingOf(facts, learnerOf(report) !== undefined);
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
          <header>
            <h1>
              <InOrder>{title}</InOrder>
            </h1>
            <Text className="note">{`A decision tree from ${nameFile(recipe.file)} · ${today}`}</Text>
          </header>
          <Text className="remark">{recipe.note}</Text>
          <Lead {...finding} cautions={cautionsOn(report)} />
          <section className="whole">
            <h2>How well it does</h2>
            <Scores {...facts} />
          </section>
          <section className="whole">
            <h2>{nameTree(report)}</h2>
            <Drawing {...facts} told={finding.segments.map(({ line }) => line.number)} />
          </section>
          <section>
            <h2>Every segment</h2>
            <Leaves {...facts} />
          </section>
          <section className="whole">
            <h2>Its errors</h2>
            <Mistakes {...facts} />
          </section>
          <section>
            <h2>How it was made</h2>
            <dl>
              <Entry term="Question">{describeQuestion(facts.study)}</Entry>
              <Entry term="Goal">{describeGoal(facts.study)}</Entry>
              <Entry term="Rows">{describeRows(report)}</Entry>
              <Entry term="Formulas">{listFormulas(facts)}</Entry>
              <Entry term="Left out">{describeLeftOut(facts)}</Entry>
              <Entry term="Notes">{notesOn(facts).map(printable)}</Entry>
              <Entry term="Compared">{describeLearners(report) ?? ""}</Entry>
              <Entry term="Verdict">{describeContest(report)}</Entry>
            </dl>
            <Reproduction command={command} attachments={report.attachments} />
          </section>
        </main>
      </body>
    </html>
  );
  return `<!doctype html>\n${renderToStaticMarkup(page)}\n`;
}

/** A paragraph that may hold the user's words. Without any, nothing is drawn. */
function Text({ className, children }: { className?: string; children?: string }): ReactNode {
  return (
    children && (
      <p className={className}>
        <InOrder>{children}</InOrder>
      </p>
    )
  );
}

function Entry({ term, children }: { term: string; children: string | string[] }): ReactNode {
  return (
    children.length > 0 && (
      <div>
        <dt>{term}</dt>
        <dd>
          {[children].flat().map((text) => (
            <Text key={text}>{text}</Text>
          ))}
        </dd>
      </div>
    )
  );
}

function Lead({
  headline,
  basis,
  segments,
  upshot,
  cautions,
}: Finding & { cautions: string[] }): ReactElement {
  return (
    <section className="finding" aria-label="Finding">
      {cautions.map((caution) => (
        <Text key={caution} className="caution">
          {caution}
        </Text>
      ))}
      <Text className="headline">{headline}</Text>
      <Text>{basis}</Text>
      {segments.length > 0 && (
        <ul>
          {segments.map(({ line, figures }) => (
            <li key={line.number}>
              <strong>
                <InOrder>{line.name ?? `Leaf ${line.number}`}</InOrder>
              </strong>
              <Rule {...line} />
              <Text>{figures}</Text>
            </li>
          ))}
        </ul>
      )}
      <Text className="upshot">{upshot}</Text>
      {segments.length > 0 && <p className="note">Ranges are 95% intervals.</p>}
    </section>
  );
}

function Scores(facts: ReportFacts): ReactElement {
  const { rates, study, leaves } = facts;
  return (
    <>
      <ul className="figures">
        {keyFigures(facts).map(({ value, label, range, note }) => (
          <li key={label}>
            <strong>{value}</strong> <InOrder>{label}</InOrder>
            <Text className="note">{range && `95% interval: ${range}`}</Text>
            <Text className="note">{note}</Text>
          </li>
        ))}
      </ul>
      {rates && study.testFile !== undefined && leaves.positive !== undefined && (
        <Text>{describeRates(rates)}</Text>
      )}
    </>
  );
}

function Leaves({ tree, leaves, side, study }: ReportFacts): ReactElement {
  const { lines } = leaves;
  const held = tree.nodes.filter(({ split }) => !split);
  const notes = [
    describeLeaves(leaves, side, study),
    lines.length > MOST_LEAVES &&
      `These are the first ${formatCount(MOST_LEAVES)} of ${formatCount(lines.length)} leaves. The CSV of leaves, from Copse, has them all.`,
    (tree.weight !== leaves.weight ||
      lines.some(({ number, train }) => train.rows !== held[number - 1].rows)) &&
      "The drawing has the tree's own counts, which differ: here each row of this file counts in the one leaf that predicts it.",
  ];
  return (
    <>
      <Text className="note">{notes.filter(Boolean).join(" ")}</Text>
      <LeavesTable tree={tree} table={{ ...leaves, lines: lines.slice(0, MOST_LEAVES) }} side={side} />
    </>
  );
}

function Reproduction({
  command,
  attachments = [],
}: Pick<Report, "attachments"> & { command: string }): ReactElement {
  return (
    <div className="whole reproduction">
      <p className="note">
        With Copse {version}, in the folder of the same data, this command gives the same figures.
        {attachments.length > 0 && " It needs what this report's HTML file carries:"}
        {attachments.map(({ name, text }) => (
          <a key={name} download={name} href={`data:text/plain;charset=utf-8,${encodeURIComponent(text)}`}>
            {name}
          </a>
        ))}
      </p>
      <pre>
        <InOrder>{command}</InOrder>
      </pre>
    </div>
  );
}
