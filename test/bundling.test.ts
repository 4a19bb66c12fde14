// The package as users bundle it. biome.json has the rules for imports.

import { execFileSync } from "node:child_process";
import { mkdirSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createContext, runInContext } from "node:vm";
import { buildSync } from "esbuild";
import { describe, expect, test } from "vitest";
import { ROOT, scratch } from "./processes.js";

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

test("V8 accepts the command's compiled code", () => {
  const probe = `
    process.argv.splice(1, Infinity, "tourcount", "--version");
    process.execArgv.length = 0;
    console.log((await import("./dist/cli.js")).script.cachedDataRejected);`;
  const output = execFileSync(process.execPath, ["--input-type=module", "--eval", probe], { cwd: ROOT });
  expect(String(output)).toMatch(/^false$/m);
});

test("the built command keeps the signs beyond ASCII in its patterns", () => {
  const output = execFileSync(process.execPath, ["dist/cli.js", "count", "5×5", "--open", "--quiet"], { cwd: ROOT });
  expect(String(output)).toBe("1728\n");
});
