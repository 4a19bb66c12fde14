import { availableParallelism } from "node:os";
import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";
import { BaseSequencer, type TestSpecification } from "vitest/node";

/** In a clean checkout Vitest goes by file size, and a small file of long tests would end alone on one core. */
class LongestFirst extends BaseSequencer {
  override async sort(files: TestSpecification[]): Promise<TestSpecification[]> {
    const isLong = ({ moduleId }: TestSpecification): number =>
      Number(
        /(queue|constraints|page|multipath|exhaustive|agreement|running|known|compare|approximate)\.test/.test(
          moduleId,
        ),
      );
    return (await super.sort(files)).sort((a, b) => isLong(b) - isLong(a));
  }
}

// The public API is tested as it ships, which also runs faster than its transformed source.
// Many tests wait for other processes, so more files run at once than there are cores.
// No test measures time. The limit only ends one that hangs.
export default defineConfig({
  test: {
    alias: [{ find: /^.*\/src\/index\.js$/, replacement: fileURLToPath(new URL("dist/index.js", import.meta.url)) }],
    server: { deps: { external: [/\/dist\//] } },
    isolate: false,
    maxWorkers: availableParallelism() + 1,
    sequence: { sequencer: LongestFirst },
    include: ["test/**/*.test.ts"],
    tags: [{ name: "long", description: "Left out of npm test, for its time" }],
    testTimeout: 600_000,
    hookTimeout: 60_000,
  },
});
