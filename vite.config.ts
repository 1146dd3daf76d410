import tailwindcss from "@tailwindcss/vite";
import react from "@vitejs/plugin-react";
import { defineConfig, type Plugin } from "vite";
import { VitePWA } from "vite-plugin-pwa";
import { declarationsPlugin } from "./tools/declarationsPlugin.ts";
import { peggyPlugin } from "./tools/peggyPlugin.ts";

/** No other host may be asked for anything. A PNG export draws from a blob, whose font is data. */
const POLICY = [
  "default-src 'self'",
  "img-src 'self' blob: data:",
  "font-src 'self' data:",
  "style-src 'self' 'unsafe-inline'",
  "object-src 'none'",
  "base-uri 'none'",
  "form-action 'none'",
].join("; ");

// In the page itself, since a static host sends no such header. The dev server needs inline scripts, so it has none.
const contentSecurityPolicy: Plugin = {
  name: "content-security-policy",
  apply: "build",
  transformIndexHtml: () => [{ tag: "meta", attrs: { "http-equiv": "Content-Security-Policy", content: POLICY } }],
};

// A new version waits until every tab of the old one has closed, so an open tab keeps all its files.
const offline = VitePWA({
  injectRegister: false,
  manifest: false,
  workbox: {
    globPatterns: ["**/*"],
    skipWaiting: false,
    clientsClaim: true,
    inlineWorkboxRuntime: true,
    ignoreURLParametersMatching: [/./],
    // Other pages, and other copies of the app, may live under the same path.
    navigateFallback: null,
    cleanupOutdatedCaches: false,
  },
});

const app = {
  // Relative addresses let the build run under any path of any static host.
  base: "./",
  plugins: [react(), tailwindcss(), peggyPlugin, contentSecurityPolicy, offline],
  // The first download has a budget of its own, gzipped, in the benchmarks.
  build: {
    outDir: "dist/app",
    chunkSizeWarningLimit: 700,
    // The entry lists every file to preload. `import()` fetches its own file at once, so that need not be listed.
    modulePreload: { polyfill: false, resolveDependencies: (file, needed) => needed.filter((other) => other !== file) },
    // A shared chunk would be named after any one of its modules, which only lengthens that list.
    rolldownOptions: {
      output: { chunkFileNames: ({ isDynamicEntry }) => `assets/${isDynamicEntry ? "[name]-" : ""}[hash].js` },
    },
  },
  worker: { format: "es" },
};

const cli = {
  publicDir: false,
  plugins: [peggyPlugin],
  ssr: { noExternal: true },
  // In Node the first also loads the tables of every legacy encoding.
  resolve: { alias: { "@exodus/bytes/encoding-browser.js": "@exodus/bytes/encoding-lite.js" } },
  build: {
    outDir: "dist/cli",
    target: "node20",
    rolldownOptions: {
      input: { zenscope: "src/cli/main.ts", searchThread: "src/cli/searchThread.ts" },
      output: {
        banner: ({ name }) => (name === "zenscope" ? "#!/usr/bin/env node" : ""),
        // Loading is much of a short search, so each thread reads few files, and only what it needs.
        codeSplitting: {
          groups: [
            { name: "threads", test: /src.cli.threads/, priority: 3 },
            { name: "searcher", test: /src.search.searcher/, priority: 2 },
            { name: "check", test: /src.cli.commands.check/, priority: 1 },
          ],
        },
      },
    },
  },
};

// Built as for a browser, so that it needs nothing of Node's.
const library = {
  publicDir: false,
  plugins: [peggyPlugin, declarationsPlugin],
  build: {
    outDir: "dist/library",
    minify: false,
    lib: { entry: { zenscope: "src/library/index.ts" }, formats: ["es"] },
  },
};

export default defineConfig(({ isSsrBuild, mode }) => (mode === "library" ? library : isSsrBuild ? cli : app));
