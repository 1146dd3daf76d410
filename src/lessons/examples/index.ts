import { EXAMPLE_GROUPS, type Example } from "./example";

const modules = import.meta.glob<{ examples?: readonly Example[] }>(["./*.ts", "!./*.test.ts"], { eager: true });

/** Group by group, and within a group as its file lists them. */
export const EXAMPLES: readonly Example[] = Object.values(modules)
  .flatMap(({ examples = [] }) => examples)
  .sort((a, b) => EXAMPLE_GROUPS.indexOf(a.group) - EXAMPLE_GROUPS.indexOf(b.group));
