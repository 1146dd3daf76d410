import { InputError } from "../inputError";
import { formatCount, LIMITS } from "../limits";
import type { Scenario } from "../scenario";
import { inconsistencyIn } from "./consistency";
import { describeIssue, describePath, firstProblem, type Path, type Problem } from "./problems";
import { FORMAT, FORMAT_VERSION, scenarioSchema } from "./scenarioSchema";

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

/** The one gate for files, links and kept work. `locate` gives the line and column of a path, where there is text. */
export function validateScenario(data: unknown, locate?: (path: Path) => string): Scenario {
  const format = fieldOf(data, "format");
  if (format === undefined && fieldOf(data, "cluster") === undefined) {
    throw new InputError(`This is JSON, but no ZenScope scenario: it has no "format": "${FORMAT}" and no "cluster".`);
  }
  const version = typeof format === "string" ? /^zenscope\/(\d{1,9})$/.exec(format)?.[1] : undefined;
  if (version && Number(version) > FORMAT_VERSION) throw tooNew("scenario", version);

  const steps = [data, ...listAt(data, "branches")].reduce<number>(
    (sum, part) => sum + listAt(part, "steps").length,
    0,
  );
  if (steps > LIMITS.steps) throw tooManySteps(steps);

  const refusal = ({ path, message }: Problem): InputError =>
    new InputError(
      locate ? `${locate(path)} (${describePath(path)}): ${message}` : `In ${describePath(path)}: ${message}`,
    );
  const parsed = scenarioSchema.safeParse(data, { error: describeIssue });
  if (!parsed.success) throw refusal(firstProblem(parsed.error.issues));
  const inconsistency = inconsistencyIn(parsed.data);
  if (inconsistency) throw refusal(inconsistency);
  return parsed.data;
}
