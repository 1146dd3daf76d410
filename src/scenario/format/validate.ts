import type * as z from "zod/mini";
import { InputError } from "../inputError";
import { formatCount, LIMITS } from "../limits";
import type { Scenario, Step } from "../scenario";
import { inconsistencyIn } from "./consistency";
import { describeIssue, describePath, firstProblem, type Path, type Problem } from "./problems";
import { FORMAT, FORMAT_VERSION, scenarioSchema } from "./scenarioSchema";
import { stepSchema } from "./stepSchema";

export const tooNew = (what: string, version: string): InputError =>
  new InputError(
    `This ${what} is in format ${version}, from a newer ZenScope. This one reads up to format ${FORMAT_VERSION}: update it.`,
  );

export const tooManySteps = (count: number): InputError =>
  new InputError(
    `That makes ${formatCount(count)} steps; a scenario can have ${formatCount(LIMITS.steps)}, branches included.`,
  );

const fieldOf = (data: unknown, key: string): unknown => (Object(data) as Record<string, unknown>)[key];

function listAt(data: unknown, key: string): unknown[] {
  const field = fieldOf(data, key);
  return Array.isArray(field) ? field : [];
}

const sizeOf = (data: unknown): number =>
  typeof data === "object" && data !== null ? Object.values(data).reduce((sum, part) => sum + sizeOf(part), 1) : 1;

/** The data with one of its lists changed, if it has that list. */
function withList<Data>(data: Data, key: string, change: (list: unknown[]) => unknown[]): Data {
  const list = fieldOf(data, key);
  return Array.isArray(list) ? { ...data, [key]: change(list) } : data;
}

/** The one gate for files, links and kept work. `locate` gives the line and column of a path, where there is text. */
export function validateScenario(data: unknown, locate?: (path: Path) => string): Scenario {
  const format = fieldOf(data, "format");
  if (format === undefined && fieldOf(data, "cluster") === undefined) {
    throw new InputError(`This is JSON, but no ZenScope scenario: it has no "format": "${FORMAT}" and no "cluster".`);
  }
  const version = typeof format === "string" ? /^zenscope\/(\d{1,9})$/.exec(format)?.[1] : undefined;
  if (version && Number(version) > FORMAT_VERSION) throw tooNew("scenario", version);

  const branches = listAt(data, "branches");
  const steps = [data, ...branches].reduce<number>((sum, part) => sum + listAt(part, "steps").length, 0);
  if (steps > LIMITS.steps) throw tooManySteps(steps);

  const refusal = ({ path, message }: Problem): InputError =>
    new InputError(
      locate ? `${locate(path)} (${describePath(path)}): ${message}` : `In ${describePath(path)}: ${message}`,
    );
  // zod collects every fault before it reports one, so it gets the scenario in parts of a bounded size.
  const checked = <Part>(schema: z.ZodMiniType<Part>, part: unknown, place: Path): Part => {
    if (sizeOf(part) > LIMITS.valuesInPart) {
      throw refusal({ path: place, message: `it holds over ${formatCount(LIMITS.valuesInPart)} values.` });
    }
    const parsed = schema.safeParse(part, { error: describeIssue });
    if (parsed.success) return parsed.data;
    const { path, message } = firstProblem(parsed.error.issues);
    throw refusal({ path: [...place, ...path], message });
  };
  const stepless = (part: unknown): unknown => withList(part, "steps", () => []);
  const stepsOf = (part: unknown, ...place: Path): Step[] =>
    listAt(part, "steps").map((step, at) => checked(stepSchema, step, [...place, "steps", at]));

  const outline = checked(
    scenarioSchema,
    withList(stepless(data), "branches", (list) => list.map(stepless)),
    [],
  );
  const scenario = withList({ ...outline, steps: stepsOf(data) }, "branches", (list) =>
    list.map((branch, at) => withList(branch, "steps", () => stepsOf(branches[at], "branches", at))),
  );
  const inconsistency = inconsistencyIn(scenario);
  if (inconsistency) throw refusal(inconsistency);
  return scenario;
}
