import { isTeachersCopy } from "../lessons/sharing";
import { checkSize, decodeText, writeScenarioFile } from "../scenario/file";
import { InputError } from "../scenario/inputError";
import type { Scenario } from "../scenario/scenario";
import { currentDocument, openScenario } from "./document";
import { alertUser, dismissNotice } from "./notice";

/** Opens a scenario, a link or a TLC trace. Bad input throws before anything changes. */
export async function openPasted(text: string): Promise<void> {
  const { openText } = await import("../exchange/openText");
  const { remarks, ...position } = await openText(text);
  openScenario(position);
  if (remarks.length > 0) alertUser(remarks.join("\n"));
  else dismissNotice();
}

export async function openFile(file: File): Promise<void> {
  try {
    checkSize(file.size);
    await openPasted(decodeText(await file.arrayBuffer()));
  } catch (error) {
    throw error instanceof InputError ? new InputError(`${file.name}: ${error.message}`) : error;
  }
}

/** Offers content as a download, named after the open scenario. */
export function download(content: Blob, ending: string): void {
  const title = currentDocument().scenario.title ?? "";
  const stem =
    title
      .toLowerCase()
      .match(/[\p{L}\p{N}]+/gu)
      ?.join("-")
      .slice(0, 60) ?? "zenscope";
  const href = URL.createObjectURL(content);
  Object.assign(document.createElement("a"), { href, download: stem + ending }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export function saveScenario(scenario: Scenario): void {
  const ending = isTeachersCopy(scenario) ? "-with-solution.json" : ".json";
  download(new Blob([writeScenarioFile(scenario)], { type: "application/json" }), ending);
}

export const saveFile = (): void => saveScenario(currentDocument().scenario);
