import { buildLesson } from "../src/lessons/course/script";
import { stepsOf, wins } from "../src/lessons/parts";
import { linkTo } from "../src/scenario/link";
import { bootstrapAll } from "../src/scenario/shortcuts";

/** An exercise's link, and so many answers to it, each of 40 steps or more. */
export async function classOf(size) {
  const task = { kind: "task", text: "Elect N3.", scene: [bootstrapAll], goal: { kind: "leads", node: 3 } };
  const exercise = buildLesson({ title: "Elect", pages: [task] });
  const linkOf = (scenario) => linkTo({ scenario, cursor: 0 }, "https://example.org/");
  const answers = Array.from({ length: size }, async (_, student) => {
    const tries = Array.from({ length: 6 + (student % 10) }, (_, at) => wins(1 + (at % 2)));
    const steps = stepsOf(exercise.cluster, [...tries, wins(3)], exercise.steps);
    return `Student ${student + 1} ${await linkOf({ ...exercise, steps })}`;
  });
  return { exercise: await linkOf(exercise), answers: (await Promise.all(answers)).join("\n") };
}
