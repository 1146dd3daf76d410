import { defineConfig } from "vitest/config";
import { peggyPlugin } from "./tools/peggyPlugin.ts";
import { plainExportsPlugin } from "./tools/plainExportsPlugin.ts";

export default defineConfig({
  plugins: [peggyPlugin, plainExportsPlugin],
  test: {
    include: ["src/**/*.test.ts"],
    // Only a test that hangs should meet these limits, however busy the machine is.
    testTimeout: 120_000,
    expect: { poll: { interval: 5, timeout: 60_000 } },
    maxWorkers: "100%",
    // A worker loads and optimizes each module once, for all its files.
    isolate: false,
  },
});
