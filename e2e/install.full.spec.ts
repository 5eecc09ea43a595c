import { type ChildProcess, exec, spawn } from "node:child_process";
import {
  cpSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { promisify } from "node:util";
import { expect, test } from "@playwright/test";
import { run } from "./commands.ts";
import { cornerCsv, panel, SIX_LEARNERS, waitForTrees } from "./helpers.ts";
import { expectTrees } from "./hosts.ts";

const { devDependencies } = JSON.parse(readFileSync("package.json", "utf8"));
const CSV = cornerCsv(200);

/** The same code runs in Node and in a page, and is checked against the published types. */
const USE_LIBRARY = `
import { drawTree, fit, predict, readTable, type Tree } from "copse";
const table = await readTable(${JSON.stringify(CSV)});
const tree: Tree = await fit(table, { learner: "metatree", target: "label", maxDepth: 2, seed: 0 });
// @ts-expect-error: the types are real, so a wrong depth is refused.
const wrong = () => fit(table, { maxDepth: "deep" });
export const outcome = [tree.learner, predict(tree, table).length, (await drawTree(tree)).includes("<svg")].join();
`;
const OUTCOME = "metatree,200,true";

/** The oldest Node that Copse admits ships with npm 10. */
const TOOLCHAINS = [
  { npm: "10", node: "20.19.0" },
  { npm: "11", node: "22.12.0" },
  { npm: "12", node: "24" },
];
/** Each of the README's install commands, and what its comment says to run in the clone first. */
const WAYS = [
  ...readFileSync("README.md", "utf8").matchAll(/^(npm install [^#\n]*[^#\s])(?:.*`(.+)` in the clone)?/gm),
].map(([, command, inClone]) => ({ command, inClone }));
const INSTALLS = TOOLCHAINS.flatMap(({ npm }) =>
  WAYS.map((way, index) => ({ ...way, npm, folder: `npm${npm}/project${index}` })),
);

let scratch: string;
const servers: ChildProcess[] = [];

/** Runs a command line in a folder such as `npm12/copse`, with the Node and the npm that its first part holds. */
async function shell(command: string, folder: string): Promise<string> {
  const PATH = join(scratch, folder.split("/")[0], "tools/node_modules/.bin") + delimiter + process.env.PATH;
  const env = { ...process.env, PATH, npm_config_prefer_offline: "true", npm_config_audit: "false" };
  return (await promisify(exec)(command, { cwd: join(scratch, folder), env, maxBuffer: 1e8 })).stdout.trim();
}

function makeProject(folder: string, manifest: object = {}): void {
  mkdirSync(join(scratch, folder), { recursive: true });
  writeFileSync(
    join(scratch, folder, "package.json"),
    JSON.stringify({ type: "module", private: true, ...manifest }),
  );
}

/** A repository of the working tree, so that changes are tested before they are committed. */
function makeRepository(): string {
  const repository = join(scratch, "repository");
  const files = run("git", ["ls-files", "-z", "--cached", "--others", "--exclude-standard"]).split("\0");
  for (const file of files.filter(existsSync)) cpSync(file, join(repository, file));
  const git = (...args: string[]) =>
    run("git", ["-c", "user.name=Test", "-c", "user.email=test@example.com", ...args], repository);
  git("init");
  git("add", ".");
  git("commit", "--no-gpg-sign", "--message", "Copse");
  return pathToFileURL(repository).href;
}

test.describe.configure({ mode: "serial" });

test.beforeAll(async () => {
  test.setTimeout(1_200_000);
  expect(WAYS).toHaveLength(2);
  scratch = mkdtempSync(join(tmpdir(), "copse-install-"));
  const repository = makeRepository();
  await Promise.all(
    TOOLCHAINS.map(async (dependencies) => {
      const home = `npm${dependencies.npm}`;
      makeProject(`${home}/tools`, { dependencies, allowScripts: { node: true } });
      await shell("npm install", `${home}/tools`);
      await shell(`git clone ${repository} copse`, home);
      for (const { command, inClone, folder } of INSTALLS.filter(({ npm }) => npm === dependencies.npm)) {
        if (inClone) await shell(inClone, `${home}/copse`);
        makeProject(folder);
        await shell(command.replace(/https:\S+/, repository), folder);
      }
    }),
  );
});

test.afterAll(() => {
  for (const server of servers) server.kill();
  rmSync(scratch, { recursive: true, force: true });
});

for (const { npm } of TOOLCHAINS) {
  test(`on npm ${npm}, a fresh clone installs with nothing missing or in conflict`, async () => {
    expect(await shell("npm ls --all", `npm${npm}/copse`)).not.toMatch(/invalid:|extraneous/);
  });
}

for (const { command, npm, folder } of INSTALLS) {
  test(`on npm ${npm}, "${command}" installs what was built, and the CLI fits MetaTree`, async () => {
    expect(await shell("npm --version", folder)).toMatch(new RegExp(`^${npm}\\.`));
    const installed = join(scratch, folder, "node_modules/copse");
    expect(readdirSync(installed).sort()).toEqual([
      "LICENSE",
      "README.md",
      "dist",
      "lib",
      "package.json",
      "public",
    ]);
    expect(readdirSync(join(installed, "public"), { recursive: true })).toEqual([
      "models",
      "models/metatree.onnx",
    ]);
    expect(
      readdirSync(installed, { recursive: true }).filter((file) => /\.(test|spec)\.|\.map$/.test(file)),
    ).toEqual([]);

    writeFileSync(join(scratch, folder, "corner.csv"), CSV);
    const [result] = JSON.parse(
      await shell("npx --no copse fit corner.csv --learners metatree --json", folder),
    ).results;
    expect(result.learner).toBe("metatree");
    expect(result.testScore).toBeGreaterThan(0.9);
  });
}

test.describe("the installed package", () => {
  const { folder } = INSTALLS[0];
  const write = (file: string, text: string) => writeFileSync(join(scratch, folder, file), text);

  /** Starts a server, and gives the address that it prints. */
  async function serve(program: string, ...args: string[]): Promise<string> {
    const cwd = join(scratch, folder);
    const env = { ...process.env, NO_COLOR: "1", FORCE_COLOR: "0" };
    const server = spawn(join(cwd, "node_modules/.bin", program), args, { cwd, env });
    servers.push(server);
    let output = "";
    server.stdout.on("data", (chunk) => (output += chunk));
    const address = /http:\/\/127\.0\.0\.1:\d+\//;
    await expect.poll(() => output).toMatch(address);
    return address.exec(output)[0];
  }

  test.beforeAll(() => write("library.ts", USE_LIBRARY));

  test("serves the app", async ({ page }) => {
    await page.goto(await serve("copse", "serve", "--port", "0"));
    await waitForTrees(page);
    for (const learner of SIX_LEARNERS)
      await expect(panel(page, learner)).toHaveAttribute("data-state", "done");
  });

  test("has types and runs in Node, where the element is safe to import", async () => {
    write("main.ts", 'import "copse/element"; import { outcome } from "./library.js"; console.log(outcome);');
    const tsc = resolve("node_modules/.bin/tsc");
    await shell(`"${tsc}" main.ts --strict --module nodenext --target es2023 --outDir out`, folder);
    expect(await shell("node out/main.js", folder)).toBe(OUTCOME);
  });

  test("runs MetaTree from the library and the element in a fresh Vite project, built and in development", async ({
    page,
  }) => {
    await shell(`npm install --save-dev "vite@${devDependencies.vite}"`, folder);
    await shell("npx --no copse embed public/copse", folder);
    const demo = '<copse-demo sample="xor" learners="metatree,oc1"></copse-demo>';
    write(
      "public/copied.html",
      `<!doctype html><script type="module" src="/copse/copse-element.js"></script>${demo}`,
    );
    write(
      "index.html",
      `<!doctype html>
       <script type="module">
         import "copse/element";
         import { outcome } from "./library.ts";
         document.title = outcome;
       </script>${demo}`,
    );
    await shell("npx --no vite build", folder);

    for (const command of ["preview", "dev"]) {
      const address = await serve("vite", command, "--host", "127.0.0.1");
      await page.goto(`${address}copied.html`);
      await expectTrees(page.locator("copse-demo"), ["metatree", "oc1"]);
      await page.goto(address);
      await expect(page).toHaveTitle(OUTCOME, { timeout: 90_000 });
      await expectTrees(page.locator("copse-demo"), ["metatree", "oc1"]);

      await page.route(/\.jspi[^/]*\.wasm$/, (route) => route.fulfill({ status: 404 }));
      await page.locator("copse-demo").evaluate((element) => element.setAttribute("backend", "webgpu"));
      await expect(page.getByRole("alert")).toContainText("The WebGPU runtime could not be downloaded");
      await expectTrees(page.locator("copse-demo"), ["metatree", "oc1"]);
      await expect(panel(page, "metatree")).toHaveAttribute("data-backend", "wasm");
    }
  });
});
