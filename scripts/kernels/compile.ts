import { readFileSync } from "node:fs";
import { join, posix, relative, sep } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import asc from "assemblyscript/asc";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));

/** Their kernels keep objects between calls. */
const STATEFUL = ["src/learners/gosdt/kernels"];

/** Each has an index.ts that lists its kernels, and gets a compiled.ts. */
export const KERNEL_FOLDERS = ["src/table/kernels", "src/learners/metatree/kernels", ...STATEFUL];

const PRELUDE = "src/core/wasm/numbers.ts";
/** These are written once for JavaScript, and once for AssemblyScript. */
const TWINS: Record<string, string> = { [PRELUDE]: "prelude.as", "src/core/wasm/lanes.ts": "lanes.as" };
const ARRAY_TYPES: Record<string, string> = {
  Uint8Array: "Numbers<u8, i32>",
  Uint16Array: "Numbers<u16, i32>",
  Int32Array: "Numbers<i32, i32>",
  Float32Array: "Numbers<f32, f64>",
  Float64Array: "Numbers<f64, f64>",
};

/** Above shrink level 0, `exp` and `log` are the same routines that JavaScript engines use. */
const FLAGS = [
  "--optimizeLevel",
  "3",
  "--shrinkLevel",
  "1",
  "--runtime",
  "stub",
  "--noAssert",
  "--enable",
  "simd",
  "--use",
  "abort=",
];

/** The text of a folder's compiled.ts. */
export async function compileKernels(folder: string): Promise<string> {
  const entry = `export * from "./${folder}/index"; export { allocate, freeAll } from "${importPath(".", PRELUDE)}";`;
  let binary: Uint8Array = new Uint8Array();
  const { error, stderr } = await asc.main(["entry.ts", "--outFile", "kernels.wasm", ...FLAGS], {
    readFile: (path) => (path === "entry.ts" ? entry : path.startsWith("src/") ? sourceOf(path) : null),
    writeFile(_, contents) {
      if (typeof contents !== "string") binary = contents;
    },
    listFiles: () => [],
  });
  if (error) throw new Error(`The kernels in ${folder} do not compile.\n${stderr}`);

  const names = Object.keys(await import(pathToFileURL(join(ROOT, folder, "index.ts")).href)).sort();
  const isStateful = STATEFUL.includes(folder);
  const linker = isStateful ? "linkStateful" : "link";
  return [
    "// Written by `npm run build:kernels` from the files beside this one.",
    `import { ${linker} } from "${importPath(folder, "src/core/wasm/link.ts")}.ts";`,
    'import type * as sources from "./index.ts";',
    "",
    `export const ${isStateful ? "openKernels" : "kernels"} = ${linker}<typeof sources>(`,
    ...(isStateful ? [] : [`  ${JSON.stringify(names)},`]),
    `  "${Buffer.from(binary).toString("base64")}",`,
    ");\n",
  ].join("\n");
}

/** A file as AssemblyScript needs it. Nothing moves to another line, so its errors point to the right one. */
function sourceOf(path: string): string {
  if (path in TWINS) return readFileSync(join(ROOT, "scripts/kernels", TWINS[path]), "utf8");
  const source = readFileSync(join(ROOT, path), "utf8")
    .replaceAll("// @inline", "@inline")
    .replace(/\w+Array\b/g, (name) => ARRAY_TYPES[name] ?? name)
    .replace(/^(?:import|export)(?: type)? \{[^}]*\} from "[^"]*";/gm, (statement) =>
      statement.replace(/\btype /g, "").replace('.ts"', '"'),
    );
  return `import { Math, Number, Numbers } from "${importPath(posix.dirname(path), PRELUDE)}"; ${source}`;
}

function importPath(folder: string, file: string): string {
  const path = relative(folder, file).replaceAll(sep, "/").replace(/\.ts$/, "");
  return path.startsWith(".") ? path : `./${path}`;
}
