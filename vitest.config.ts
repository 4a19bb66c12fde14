import { defineConfig } from "vitest/config";

// Many tests wait for other processes, so more files run at once than there are cores.
// No test measures time. The limit only ends one that hangs.
export default defineConfig({
  test: { maxWorkers: "150%", include: ["test/**/*.test.ts"], testTimeout: 200_000, hookTimeout: 60_000 },
});
