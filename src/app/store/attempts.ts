// The settings that a table opens with, which depend on where its project comes from.
import type { ColumnInfo, TableInfo } from "../../runtime/workers/protocol.ts";
import { leavesChange, targetChange } from "../../study/problem/changes.ts";
import { NO_LIMITS } from "../../study/problem/configuration.ts";
import type { Study } from "../../study/problem/problem.ts";
import { NO_TABLE_SETTINGS, type Settings } from "../../study/problem/settings.ts";
import { withDefaults } from "../../study/problem/spelling.ts";
import { matchName } from "../../table/find-column.ts";
import { fileColumnsOf } from "../../table/formula/inputs.ts";
import type { ColumnSchema } from "../../table/table.ts";
import { countOf } from "../../tree/format.ts";
import { findSample } from "../../workspace/samples.ts";
import { asStored, withoutCartBalance } from "./migrate.ts";
import type { Notice } from "./notices.ts";
import { nameOf, type Project } from "./project.ts";
import type { Tab } from "./tab.ts";

/**
 * - `record`: a link or saved work. It is only looked at, and the table's record stays as it is.
 * - `import`: a project file, which replaces that record.
 * - `new`: a table with no settings of its own, which takes those of the page that name no columns.
 * - `change`: the page's own project, with something changed.
 */
export type Origin = "record" | "import" | "new" | "change";

export interface Attempt {
  settings: Partial<Settings>;
  /** What to say if it is used, given why the attempt before it was refused. */
  noticeFor?: (refusal: string) => Notice | undefined;
}

/** The settings to try, in order. `saved` is the table's record, if it has one. */
export function attemptsAt(
  tab: Tab,
  { project, origin, remedy }: { project: Project; origin: Origin; remedy?: unknown },
  info: TableInfo,
  saved?: Project,
): Attempt[] {
  if (origin === "change") return [project];
  if (origin === "new") return [newAttempt(tab, project, info, saved)];
  const { settings, balanced, notice } = withoutCartBalance(settingsOf(project));
  const stored = (some: Settings): Partial<Settings> => withMemory(asStored(some, info), saved?.settings);
  const usual: Attempt = {
    settings: { ...settings, ...NO_TABLE_SETTINGS, ...NO_LIMITS, ...presetsOf(project) },
    noticeFor: (refusal) => ({
      tone: "warning",
      text: `The settings do not suit ${nameOf(project)}. ${refusal}`,
      action: project.shape && { label: "Save these instead", run: () => tab.keepAgain() },
    }),
  };
  return [
    // Regression refuses the balanced goal. CART's option had no effect there, so its notice is dropped too.
    ...(balanced ? [{ settings: stored(balanced), noticeFor: () => notice }] : []),
    { settings: stored(settings), noticeFor: () => (balanced ? undefined : notice) },
    ...(remedy ? [] : [usual]),
  ];
}

/** Whatever a link or a record does not say takes its default, and never the page's present value. */
export function settingsOf(project: Project): Settings {
  const unsaid = { ...NO_TABLE_SETTINGS, ...NO_LIMITS, learners: undefined, reference: undefined };
  return withDefaults({ ...unsaid, formerDepth: undefined, ...presetsOf(project), ...project.settings });
}

function presetsOf({ sample }: Project): Partial<Settings> {
  return sample === undefined ? {} : findSample(sample).problem;
}

/** A link has no room for what was set aside or typed, so that comes from the record, and outlasts a reload. */
function withMemory(settings: Partial<Settings>, saved: Partial<Settings> = {}): Partial<Settings> {
  if (settings.setAside || settings.target === undefined) return settings;
  const { setAside, formerGoals, formerDepth, report, places } = {
    ...saved,
    ...targetChange(saved, settings.target),
  };
  return { ...settings, setAside, formerGoals, formerDepth, report, places };
}

/** Size limits are chosen for one table. They go on only to another that is like it, and large enough. */
function newAttempt(tab: Tab, project: Project, { columns, rows }: TableInfo, saved?: Project): Attempt {
  const { settings, study } = tab.workspace.state;
  const { minLeaf = 0, testShare } = settings;
  const own = { ...presetsOf(project), ...project.settings };
  if (study && !tab.state.isStandIn && (saved || !lacksOf(columns, study).isLike))
    return { settings: { ...own, ...leavesChange(settings), minLeaf: undefined } };
  if (2 * minLeaf <= rows * (1 - testShare)) return { settings: own };
  const text = `${nameOf(project)} is too small for leaves of ${countOf(minLeaf, "row")}, so it opened without that limit.`;
  return { settings: { ...own, minLeaf: undefined }, noticeFor: () => ({ tone: "warning", text }) };
}

/** What keeps a file with these columns from testing a study's trees. It `isLike` their table if it has over half. */
export function lacksOf(columns: ColumnInfo[], { target, features }: Pick<Study, "target" | "features">) {
  const absentOf = (schemas: ColumnSchema[], among: ColumnInfo[]): string[] => {
    const names = among.map(({ name }) => name);
    return fileColumnsOf(schemas).flatMap(({ name }) => (matchName(names, name) === undefined ? name : []));
  };
  const filled = columns.filter(({ isBlank }) => !isBlank);
  const isUnlabelled = absentOf([target], filled).length > 0;
  const absent = absentOf(features, columns);
  return { isUnlabelled, absent, isLike: absent.length + Number(isUnlabelled) < (features.length + 1) / 2 };
}
