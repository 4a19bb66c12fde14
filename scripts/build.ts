// Builds dist/: the kernels, the modules that embed them, the bundles and the types.
// npm runs this at every install, pack and npx, so each stage is skipped if its inputs are as they were.

import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import {
  copyFileSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { join, resolve } from "node:path";
import { type BuildOptions, build, buildSync, type Plugin } from "esbuild";

const KERNELS = ["backtrack", "frontier", "planner", "multipath", "subsets", "approximate", "recurrence"];
/** Papa Parse's build for browsers, which needs nothing of Node, and the kernels without the builds that only tests use. */
const alias = { papaparse: "papaparse/papaparse.min.js", "#embedded/kernels": "./build/embedded/shipped-kernels.js" };
const BUNDLE: BuildOptions = {
  alias,
  bundle: true,
  format: "esm",
  target: "node20",
  charset: "utf8",
  logLevel: "warning",
};

/** V8 skips compiling what is in the cache, and ignores a cache that another version of it made. */
const LAUNCHER = `#!/usr/bin/env node
import { createRequire } from "node:module";
const require = createRequire(import.meta.url);
const [{ readFileSync }, { Script }] = [require("node:fs"), require("node:vm")];
const filename = require.resolve("./command.cjs");
export const script = new Script(readFileSync(filename, "utf8"), { filename, cachedData: readFileSync(\`\${filename}.cache\`) });
script.runInThisContext()(require, filename);
`;

/** Runs a small count, and keeps the code that V8 compiled for it. V8 would reject code that was kept after a flag had changed. */
function cacheCompiledCommand(): void {
  const cache = "dist/command.cjs.cache";
  writeFileSync(cache, "");
  const warmUp = `
    process.argv.splice(1, Infinity, "tourcount", "count", "5x7", "--threads", "1");
    process.execArgv.length = 0;
    (await import("node:v8")).default.setFlagsFromString = () => {};
    const { script } = await import("./dist/cli.js");
    const { writeFileSync } = await import("node:fs");
    process.on("exit", () => writeFileSync("${cache}", script.createCachedData()));`;
  execFileSync(process.execPath, ["--input-type=module", "--eval", warmUp], { stdio: "pipe" });
}

const filesUnder = (path: string): string[] =>
  statSync(path).isFile()
    ? [path]
    : readdirSync(path)
        .sort()
        .flatMap((name) => filesUnder(join(path, name)));

function digestOf(paths: string[]): string {
  const hash = createHash("sha256");
  for (const file of paths.filter(existsSync).flatMap(filesUnder)) hash.update(file).update(readFileSync(file));
  return hash.digest("hex");
}

async function stage(name: string, inputs: string[], output: string, make: () => void | Promise<void>): Promise<void> {
  const stamp = `build/${name}.stamp`;
  const state = (): string => digestOf([...inputs, output, "scripts", "package.json", "package-lock.json"]);
  if (existsSync(stamp) && readFileSync(stamp, "utf8") === state()) return;
  rmSync(output, { recursive: true, force: true });
  await make();
  writeFileSync(stamp, state());
}

function embed(module: string, name: string, value: unknown): void {
  mkdirSync("build/embedded", { recursive: true });
  writeFileSync(`build/embedded/${module}.js`, `export const ${name} = ${JSON.stringify(value)};\n`);
}

/** Some have nothing to assert or to tally. */
const buildsOf = (kernel: string): string[] =>
  ["planner", "multipath", "subsets"].includes(kernel) ? ["shipped"] : ["shipped", "checked"];

async function compileKernel(kernel: string): Promise<void> {
  const asc = await import("assemblyscript/asc");
  for (const target of buildsOf(kernel)) {
    const flags = ["--target", target, "--outFile", `build/kernels/${kernel}/${target}.wasm`];
    const { error } = await asc.main([`assembly/${kernel}/index.ts`, ...flags], { stderr: process.stderr });
    if (error) throw error;
  }
}

/** The page is one file. Its worker's script stays text until a worker is made of it. */
async function buildPage(): Promise<void> {
  const slimmer: Plugin = {
    name: "slimmer",
    setup: ({ onResolve }) =>
      onResolve({ filter: /(?:graph\/(?:read|likely)|strip\/(?:range|recurrence))\.js$/ }, () => ({
        path: resolve("src/page/left-out.ts"),
      })),
  };
  const forBrowser: BuildOptions = {
    format: "iife",
    target: "es2023",
    minify: true,
    write: false,
    plugins: [slimmer],
  };
  const inline = async (entry: string): Promise<string> =>
    (await build({ ...BUNDLE, ...forBrowser, entryPoints: [`src/page/${entry}`] })).outputFiles?.[0].text ?? "";
  const [worker, view, style] = await Promise.all(["work/worker.ts", "view/main.ts", "style/page.css"].map(inline));
  const scripts = `<script type="text/plain" id="worker">${worker}</script><script>${view}</script>`;
  const page = readFileSync("src/page/index.html", "utf8")
    .replace("<!-- style -->", () => `<style>${style}</style>`)
    .replace("<!-- scripts -->", () => scripts);
  writeFileSync("dist/page.html", page);
}

async function buildLibrary(): Promise<void> {
  const kernels = KERNELS.flatMap((kernel) =>
    buildsOf(kernel).map((build) => [
      `${kernel}-${build}`,
      readFileSync(`build/kernels/${kernel}/${build}.wasm`, "base64"),
    ]),
  );
  const shipped = kernels.filter(([name]) => name.endsWith("-shipped") || name.startsWith("backtrack"));
  embed("kernels", "KERNELS", Object.fromEntries(kernels));
  embed("shipped-kernels", "KERNELS", Object.fromEntries(shipped));
  embed("published", "PUBLISHED", readFileSync("src/compare/published.tsv", "utf8"));
  const manifest = JSON.parse(readFileSync("package.json", "utf8"));
  embed("version", "VERSION", manifest.version);
  const forNode: BuildOptions = {
    ...BUNDLE,
    platform: "node",
    external: Object.keys(manifest.dependencies).filter((name) => name !== "valibot"),
    outdir: "dist",
  };
  buildSync({
    ...forNode,
    entryPoints: { index: "src/index.ts", core: "src/core.ts" },
    splitting: true,
  });
  // Tests run their checked kernels on this worker too.
  buildSync({ ...forNode, alias: {}, minify: true, entryPoints: { worker: "src/node/host/worker.ts" } });
  // The command is one CommonJS file, which starts sooner than modules do, and loads Node's own only as it needs them.
  buildSync({
    ...forNode,
    entryPoints: { command: "src/cli/main.ts" },
    format: "cjs",
    outExtension: { ".js": ".cjs" },
    minify: true,
    // The launcher calls it as a function, in which modules can only be required.
    banner: { js: "(function (require, __filename) {" },
    footer: { js: "})" },
    supported: { "dynamic-import": false },
    logOverride: { "empty-import-meta": "silent" },
  });
  writeFileSync("dist/cli.js", LAUNCHER, { mode: 0o755 });
  cacheCompiledCommand();
  await buildPage();
  // These are bundled, since their many small modules would add a third to the time of a small count.
  for (const name of ["@exodus/bytes", "@rgrove/parse-xml", "commander", "papaparse", "valibot"]) {
    const licence = readdirSync(`node_modules/${name}`).find((file) => file.startsWith("LICENSE"));
    copyFileSync(`node_modules/${name}/${licence}`, `dist/${name.replace("@", "").replace("/", "-")}.LICENSE`);
  }
  execFileSync(process.execPath, ["node_modules/typescript/bin/tsc", "--project", "tsconfig.types.json"], {
    stdio: "inherit",
  });
}

for (const kernel of KERNELS) {
  await stage(kernel, [`assembly/${kernel}`, "asconfig.json"], `build/kernels/${kernel}`, () => compileKernel(kernel));
}
await stage(
  "library",
  ["src", "build/kernels", "build/embedded", "tsconfig.json", "tsconfig.types.json"],
  "dist",
  buildLibrary,
);
