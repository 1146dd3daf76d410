import peggy from "peggy";
import type { Plugin } from "vite";

/** Compiles an imported grammar while building, so that only the small parser ships. */
export const peggyPlugin: Plugin = {
  name: "peggy",
  transform: {
    filter: { id: /\.peggy$/ },
    handler: (grammar) => ({ code: peggy.generate(grammar, { output: "source", format: "es" }), moduleType: "js" }),
  },
};
