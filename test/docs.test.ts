// The examples in the manual print what it says that they do, and its links lead somewhere.

import { execFile, spawnSync } from "node:child_process";
import { existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { promisify } from "node:util";
import { expect, test } from "vitest";
import { ROOT, scratch } from "./processes.js";

const PAGES = [
  "README.md",
  "CHANGELOG.md",
  ...["docs", "results"].flatMap((folder) => readdirSync(join(ROOT, folder)).map((name) => `${folder}/${name}`)),
].filter((name) => name.endsWith(".md"));
const textOf = (page) => readFileSync(join(ROOT, page), "utf8");

const hasNetworkX = spawnSync("python3", ["-c", "import networkx"]).status === 0;
test.runIf(process.env.CI)("CI has NetworkX", () => expect(hasNetworkX).toBe(true));

const sections = PAGES.flatMap((page) =>
  textOf(page)
    .split(/^(?=#{1,2} )/m)
    .filter((text) => text.includes("```console") && (hasNetworkX || !text.includes("import networkx")))
    .map((text) => [page, text.split("\n")[0], text]),
);

/** A block with a title is a file. In a console block, "…" stands for anything, such as a time. */
test.each(sections)("%s: %s", async (_page, _heading, text) => {
  const path = scratch();
  for (const folder of ["bin", "node_modules"]) mkdirSync(path(folder));
  symlinkSync(ROOT, path("node_modules/tourcount"));
  symlinkSync(join(ROOT, "dist/cli.js"), path("bin/tourcount"));
  symlinkSync(process.execPath, path("bin/node"));
  const env = { ...process.env, PATH: [path("bin"), process.env.PATH].join(delimiter) };
  for (const [, language, title, body] of text.matchAll(/^```(\w+)(?: title="([^"]+)")?\n(.*?)^```$/gms)) {
    if (title) writeFileSync(path(title), body);
    for (const example of language === "console" ? body.split(/^\$ /m).slice(1) : []) {
      const [command, ...lines] = example.trimEnd().split("\n");
      const { stdout } = await promisify(execFile)("bash", ["-o", "pipefail", "-c", command], { cwd: path(""), env });
      const expected = lines.join("\n");
      const pattern = expected.replace(/[$()*+.?[\\\]^{|}]/g, "\\$&").replace(/\s*…\s*/g, "[\\s\\S]*");
      if (expected.includes("…")) expect(stdout.trimEnd(), command).toMatch(new RegExp(`^${pattern}$`));
      else expect(stdout.trimEnd(), command).toBe(expected);
    }
  }
});

const anchorsOf = (page) =>
  [...textOf(page).matchAll(/^#+ (.*)/gm)].map(([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\w -]/g, "")
      .replaceAll(" ", "-"),
  );

test.each(PAGES)("the links in %s lead somewhere", (page) => {
  const links = [...textOf(page).matchAll(/(?:\]\(|src=")(?!https?:)([^)"#]*)(?:#([^)]*))?[)"]/g)];
  const isBroken = ([, file, anchor]) => {
    const target = file ? join(dirname(page), file) : page;
    return !existsSync(join(ROOT, target)) || (anchor && !anchorsOf(target).includes(anchor));
  };
  expect(links.filter(isBroken).map(([link]) => link)).toEqual([]);
});
