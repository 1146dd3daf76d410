import { realpathSync } from "node:fs";
import { dirname } from "node:path";

/** The folder of the running command's own files. A package manager starts it through a link. */
export const programFolder = (): string => dirname(realpathSync(process.argv[1] ?? ""));
