import { exerciseOf, gradesOf } from "../lessons/grading/grade";
import { type AnswerText, submissionsIn } from "../lessons/grading/submissions";
import { validateScenario } from "../scenario/format/validate";
import type * as api from "./api";
import { plainJson } from "./json";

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
