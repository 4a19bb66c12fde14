import { defineConfig } from "vitest/config";

// No test measures time. The limit only ends one that hangs.
export default defineConfig({ test: { include: ["test/**/*.test.ts"], testTimeout: 300_000, hookTimeout: 60_000 } });
