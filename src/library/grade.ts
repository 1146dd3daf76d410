import { problemsOf } from "../lessons/assignment/problems";
import { exerciseOf, gradesOf } from "../lessons/grading/grade";
import { type Marked, missingKeys, totalOf } from "../lessons/grading/marks";
import { type AnswerText, submissionsIn } from "../lessons/grading/submissions";
import { readTypedPoints, strayPoints, withAllTyped } from "../lessons/grading/typedPoints";
import { isAssignment } from "../lessons/pages";
import { validateScenario } from "../scenario/format/validate";
import type { Scenario } from "../scenario/scenario";
import type * as api from "./api";
import { plainJson } from "./json";
import { markOn, type RuleCheckerOptions } from "./marking";
import { onThisThread } from "./thread";

function textOf(answers: api.Answers): AnswerText | api.UnreadFile {
  if (typeof answers === "string") return { text: answers };
  return "text" in answers || "problem" in answers ? answers : { text: JSON.stringify(answers) };
}

export const grade: typeof api.grade = async (given, answers, { onRemark } = {}) => {
  const exercise = exerciseOf(validateScenario(given));
  const { submissions, remarks } = await submissionsIn([answers].flat().map(textOf));
  for (const remark of remarks) onRemark?.(remark);
  const grades: api.Grade[] = [];
  for await (const { link: _, ...row } of gradesOf(exercise, submissions)) grades.push(plainJson(row));
  return grades;
};

export async function gradeAssignmentOn(
  threads: RuleCheckerOptions,
  own: Scenario,
  answers: readonly (AnswerText | api.UnreadFile)[],
  { onRemark, onProgress, seconds, points }: api.GradeOptions,
): Promise<Marked[]> {
  const problems = problemsOf(own);
  const typed = points === undefined ? {} : readTypedPoints(points);
  const { submissions, remarks } = await submissionsIn(answers, { holdNames: isAssignment(own) });
  for (const remark of [missingKeys(problems) ?? [], remarks].flat()) onRemark?.(remark);
  const marked = await markOn({ ...threads, seconds }, own, submissions, onProgress);
  for (const remark of strayPoints(marked, typed)) onRemark?.(remark);
  return withAllTyped(marked, problems, typed);
}

export function assignmentGrade(marked: Marked): api.AssignmentGrade {
  const { number, name, student, file, columns, standing, remark, marks } = marked;
  const problems = marks.map(({ result, points, remark, steps, text, typed, key }) => {
    return { result, points, remark, steps, text, typed, key };
  });
  return plainJson({ number, name, student, file, columns, standing, remark, total: totalOf(marked), problems });
}

export const gradeAssignment: typeof api.gradeAssignment = async (given, answers, options = {}) => {
  const threads = { spawn: onThisThread, threads: 1 };
  const marked = await gradeAssignmentOn(threads, validateScenario(given), [answers].flat().map(textOf), options);
  return marked.map(assignmentGrade);
};
