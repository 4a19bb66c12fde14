// The built command as a process, and folders that do not outlive a test.

import { spawn } from "node:child_process";
import { cpSync, existsSync, mkdirSync, mkdtempSync, readdirSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";
import { expect, onTestFinished, vi } from "vitest";

export const ROOT = fileURLToPath(new URL("..", import.meta.url));
const CLI = join(ROOT, "dist/cli.js");
export const fixture = (name) => join(ROOT, "test/fixtures", name);

export function start(command, { input = "", cli = CLI, wrapper = [], env = {} } = {}) {
  const [program, ...args] = [
    ...wrapper,
    process.execPath,
    cli,
    ...(Array.isArray(command) ? command : command.split(" ")),
  ];
  // Node parses any extra certificates as it starts, which takes longer than most of these commands.
  const child = spawn(program, args, { env: { ...process.env, NODE_EXTRA_CA_CERTS: undefined, ...env } });
  const output = { stdout: "", stderr: "" };
  for (const stream of ["stdout", "stderr"]) {
    child[stream].setEncoding("utf8").on("data", (text) => {
      output[stream] += text;
    });
  }
  child.stdin.on("error", () => {}).end(input);
  onTestFinished(() => void child.kill("SIGKILL"));
  const ended = new Promise((resolve) => child.on("close", (status) => resolve({ status, ...output })));
  return { child, output, ended };
}

export const run = (command, options?) => start(command, options).ended;

export const jsonLines = (text) =>
  text
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));

export function expectRefusal({ status, stdout, stderr }, cause, expectedStatus = 2) {
  expect(stderr).toMatch(cause);
  expect(stderr).toMatch(/^tourcount: [^\n]+\n$/);
  expect({ status, stdout }).toEqual({ status: expectedStatus, stdout: "" });
}

export const until = (condition) => vi.waitUntil(condition, { timeout: 120_000, interval: 5 });

export function scratch() {
  const folder = mkdtempSync(join(tmpdir(), "tourcount-"));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return (name) => join(folder, name);
}

/** A copy of the built package that a test may damage. */
export function packageCopy(withoutModules = []) {
  const path = scratch();
  for (const name of ["dist", "package.json"]) cpSync(join(ROOT, name), path(name), { recursive: true });
  mkdirSync(path("node_modules"));
  for (const name of readdirSync(join(ROOT, "node_modules"))) {
    if (!withoutModules.includes(name)) symlinkSync(join(ROOT, "node_modules", name), path(`node_modules/${name}`));
  }
  return path;
}

/** An environment in which `code` runs at the start of every thread, with `isMainThread` and `require` at hand. */
export function preloading(code) {
  const path = scratch()("preload.cjs");
  writeFileSync(path, `const { isMainThread } = require("node:worker_threads");\n${code}`);
  return { NODE_OPTIONS: `--require ${path}` };
}

/** An environment in which a worker thread ends in the middle of its work. */
export const dyingThreads = () =>
  preloading(`
    const { postMessage } = MessagePort.prototype;
    let replies = 0;
    if (!isMainThread) MessagePort.prototype.postMessage = function (...message) {
      return ++replies > 5 ? process.exit(1) : postMessage.apply(this, message);
    };`);

/** The paths in a folder and below that match, sorted. None if it is not there, or changes while it is read. */
export function filesUnder(folder, pattern = /./) {
  try {
    return readdirSync(folder, { recursive: true })
      .filter((name) => pattern.test(name))
      .map((name) => join(folder, name))
      .sort();
  } catch {
    return [];
  }
}

/** An environment in which every disk seems to have 4 KB free. */
export const fullDisks = () =>
  preloading(`
    require("node:fs").statfsSync = () => ({ bavail: 1, bsize: 4096 });
    require("node:module").syncBuiltinESMExports();`);

export const programOnPath = (name) =>
  process.env.PATH.split(delimiter)
    .map((folder) => join(folder, name))
    .find(existsSync);
