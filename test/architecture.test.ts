// The shape of the source tree, and of the package that is built from it.

import { execFileSync } from "node:child_process";
import { mkdirSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join, posix } from "node:path";
import { createContext, runInContext } from "node:vm";
import { buildSync } from "esbuild";
import { describe, expect, test } from "vitest";
import { ROOT, scratch } from "./processes.js";

/** Each imports only from those before it. */
const LAYERS = [
  "base",
  "graph",
  "engine",
  "board",
  "count",
  "tour",
  "render",
  "api",
  "core.ts",
  "node",
  "compare",
  "index.ts",
  "page",
  "cli",
];
const MAY_USE_NODE = ["node", "compare", "index.ts", "cli"];
const FRONT_ENDS = { cli: ["index.ts", "render", "base"], page: ["core.ts", "render", "base"] };

const files = readdirSync(join(ROOT, "src"), { recursive: true })
  .map((name) => name.replaceAll("\\", "/"))
  .filter((name) => /(?<!\.d)\.ts$/.test(name));
const importsOf = (file) =>
  readFileSync(join(ROOT, "src", file), "utf8").match(/(?<=(?:from |import\(?)")[^"]+/g) ?? [];
const sourcesOf = (file) =>
  importsOf(file)
    .filter((name) => /^\..*\.js$/.test(name))
    .map((name) => posix.join(dirname(file), name).replace(/js$/, "ts"));
const layerOf = (file) => file.split("/")[0];

/** The imports that are left when those at either end of a chain are taken away, over and over. */
function inCycles(edges) {
  const importers = new Set(edges.map(([from]) => from));
  const imported = new Set(edges.map(([, to]) => to));
  const left = edges.filter(([from, to]) => imported.has(from) && importers.has(to));
  return left.length < edges.length ? inCycles(left) : left.map((edge) => edge.join(" -> "));
}

describe("imports", () => {
  const edges = files.flatMap((file) => sourcesOf(file).map((source) => [file, source]));

  test("go one way", () => {
    expect(edges.length).toBeGreaterThan(files.length);
    expect(files.filter((file) => !LAYERS.includes(layerOf(file)))).toEqual([]);
    const isAllowed = ([from, to]) =>
      from === to || (FRONT_ENDS[from] ?? LAYERS.slice(0, LAYERS.indexOf(from))).includes(to);
    expect(edges.filter((edge) => !isAllowed(edge.map(layerOf)))).toEqual([]);
  });

  test("make no cycle of files or of folders", () => {
    expect(inCycles(edges)).toEqual([]);
    const folderOf = (file) => (file.includes("/") ? dirname(file) : file);
    expect(inCycles(edges.map((edge) => edge.map(folderOf)).filter(([from, to]) => from !== to))).toEqual([]);
  });

  test("reach Node only where they may", () => {
    const usesNode = (file) => importsOf(file).some((name) => name.startsWith("node:"));
    expect(files.filter((file) => usesNode(file) && !MAY_USE_NODE.includes(layerOf(file)))).toEqual([]);
  });
});

describe("bundled by a user", () => {
  function bundle(contents, options) {
    const path = scratch();
    mkdirSync(path("node_modules"));
    symlinkSync(ROOT, path("node_modules/tourcount"));
    const stdin = { contents, resolveDir: path("") };
    return {
      path,
      text: buildSync({ stdin, bundle: true, write: false, logLevel: "error", ...options }).outputFiles[0].text,
    };
  }

  test("the core counts in a bare realm, with no Node and no shared memory", async () => {
    const { text } = bundle('export * from "tourcount/core";', { platform: "browser", globalName: "core" });
    const realm = createContext({
      performance,
      setTimeout,
      atob,
      AbortController,
      AbortSignal,
      TextDecoder,
      TextEncoder,
    });
    const program = `delete globalThis.SharedArrayBuffer; ${text};
      (async () => {
        const { count, threads } = await core.countTours({ board: "7x8", kind: "closed" });
        const found = await core.findTour({ board: "#..../...../...../....#" });
        return String([count, threads, core.verifyTour(found).valid, core.verifyTour({ tour: found }).valid]);
      })()`;
    expect(await runInContext(program, realm)).toBe("34524432316,1,true,true");
  });

  test.each([
    ["esm", "mjs", true],
    ["cjs", "cjs", true],
    ["esm", "mjs", false],
  ])("the library counts as %s in a .%s file; with its packages at hand: %s", (format, extension, hasPiscina) => {
    const program = `import { countTours } from "tourcount";
      countTours({ board: "5x8", kind: "open", engine: "backtrack", threads: 2 })
        .then(({ count, threads }) => console.log(String([count, threads])));`;
    const { path, text } = bundle(program, { platform: "node", format });
    if (!hasPiscina) rmSync(path("node_modules/tourcount"));
    else symlinkSync(join(ROOT, "node_modules/piscina"), path("node_modules/piscina"));
    writeFileSync(path(`bundle.${extension}`), text);
    const output = execFileSync(process.execPath, [path(`bundle.${extension}`)], { encoding: "utf8" });
    expect(output).toBe(`36122108,${hasPiscina ? 2 : 1}\n`);
  });
});
