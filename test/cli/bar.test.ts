import { expect, onTestFinished, test, vi } from "vitest";
import { note, noteOnce, showProgress } from "../../src/cli/io.js";

test("the bar outlasts a remark, and ends with the last word", () => {
  const written = [];
  vi.useFakeTimers();
  vi.stubEnv("TERM", "xterm");
  const terminal = { isTTY: true, write: (text) => written.push(text) };
  const stderr = vi.spyOn(process, "stderr", "get").mockReturnValue(terminal);
  onTestFinished(() => {
    stderr.mockRestore();
    vi.unstubAllEnvs().useRealTimers();
  });
  const aMomentAfter = (action) => {
    written.length = 0;
    action();
    vi.advanceTimersByTime(250);
    return written.join("");
  };
  expect(aMomentAfter(() => showProgress({ fraction: 0.5, seconds: 60, secondsLeft: 60 }))).toMatch(/50%, about/);
  expect(aMomentAfter(() => noteOnce("The tables go on disk."))).toMatch(/on disk\.\n.*50%, about/s);
  expect(aMomentAfter(() => note("Stopped."))).toMatch(/Stopped\.\n$/);
});
