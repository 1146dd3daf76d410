import { isTeachersCopy } from "../lessons/sharing";
import { decodeText, writeScenarioFile } from "../scenario/file";
import { atPlace } from "../scenario/inputError";
import { checkSize } from "../scenario/limits";
import type { Scenario } from "../scenario/scenario";
import type { Core } from "./core";

/** Opens a scenario, a link or a TLC trace. Bad input throws before anything changes. */
export async function openPasted(app: Core, text: string): Promise<void> {
  const { openInput, shortAddressIn } = await import("../lessons/openInput");
  const { remarks, ...position } = await openInput(text);
  app.document.openScenario(position, { isBuiltIn: shortAddressIn(text) !== null });
  if (remarks.length > 0) app.notices.alertUser(remarks.join("\n"));
  else app.notices.dismissNotice();
}

/** A file that is too large throws before it is read. */
export async function textOf(file: File): Promise<string> {
  checkSize(file.size);
  return decodeText(await file.arrayBuffer());
}

export async function openFile(app: Core, file: File): Promise<void> {
  try {
    await openPasted(app, await textOf(file));
  } catch (error) {
    throw atPlace(file.name, error);
  }
}

/** Offers content as a download, named after a scenario: the open one, unless another is given. */
export function download(
  app: Core,
  content: Blob,
  ending: string,
  { title = "" } = app.document.getState().scenario,
): void {
  const stem =
    title
      .toLowerCase()
      .match(/[\p{L}\p{N}]+/gu)
      ?.join("-")
      .slice(0, 60) ?? "zenscope";
  app.environment.download(content, stem + ending);
}

export function saveScenario(app: Core, scenario: Scenario): void {
  const ending = isTeachersCopy(scenario) ? "-with-solution.json" : ".json";
  download(app, new Blob([writeScenarioFile(scenario)], { type: "application/json" }), ending);
}

export const saveFile = (app: Core): void => saveScenario(app, app.document.getState().scenario);
