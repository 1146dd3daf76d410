import tailwindcss from "@tailwindcss/vite";
import react from "@vitejs/plugin-react";
import { defineConfig } from "vitest/config";
import { peggyPlugin } from "./src/exchange/tlc/peggyPlugin.ts";

const app = {
  // Relative addresses let the build run under any path of any static host.
  base: "./",
  plugins: [react(), tailwindcss(), peggyPlugin],
  build: { outDir: "dist/app" },
  worker: { format: "es" },
  test: { include: ["src/**/*.test.ts"], testTimeout: 60_000 },
};

const cli = {
  publicDir: false,
  plugins: [peggyPlugin],
  ssr: { noExternal: true },
  build: {
    outDir: "dist/cli",
    target: "node20",
    rolldownOptions: {
      input: { zenscope: "src/cli/main.ts" },
      output: { banner: ({ name }) => (name === "zenscope" ? "#!/usr/bin/env node" : "") },
    },
  },
};

export default defineConfig(({ isSsrBuild }) => (isSsrBuild ? cli : app));
