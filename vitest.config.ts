import { availableParallelism } from "node:os";
import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";

// The public API is tested as it ships, which also runs faster than its transformed source.
// Many tests wait for other processes, so more files run at once than there are cores.
// No test measures time. The limit only ends one that hangs.
export default defineConfig({
  test: {
    alias: [{ find: /^.*\/src\/index\.js$/, replacement: fileURLToPath(new URL("dist/index.js", import.meta.url)) }],
    server: { deps: { external: [/\/dist\//] } },
    isolate: false,
    maxWorkers: availableParallelism() + 1,
    include: ["test/**/*.test.ts"],
    testTimeout: 200_000,
    hookTimeout: 60_000,
  },
});
