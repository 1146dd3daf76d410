/** Whatever was pasted, dropped or chosen. */
import { isLogName, NO_LOGS_IN_FOLDER } from "../../logs/reader/fileNames";
import { InputError } from "../../scenario/inputError";
import { compareNames } from "../../scenario/text";
import type { App } from "../app";
import { openFile, openPasted } from "../files";
import { filesAmong } from "../folders";

export type Given = string | readonly (File | FileSystemEntry)[];

export async function filesOf(given: Given): Promise<File[]> {
  if (typeof given === "string") return [new File([given], "Pasted text")];
  const files = await filesAmong(given, isLogName);
  if (files.length === 0) throw new InputError(NO_LOGS_IN_FOLDER);
  return files.sort((a, b) => compareNames(a.name, b.name));
}

async function holdsLog(files: readonly File[]): Promise<boolean> {
  const { isLog } = await import("../../logs/isLog");
  for (const file of files) if (await isLog(file)) return true;
  return false;
}

/** Opens a run, or starts to read logs. Bad input throws before anything changes. */
export async function openGiven(app: App, given: Given): Promise<"run" | "logs"> {
  const files = await filesOf(given);
  if (files.length === 1 || !(await holdsLog(files))) {
    try {
      await (typeof given === "string" ? openPasted(app, given) : openFile(app, files[0] as File));
      return "run";
    } catch (error) {
      if (!(error instanceof InputError && (await holdsLog(files)))) throw error;
    }
  }
  (await import("./logs")).logsOf(app).open(files);
  return "logs";
}
