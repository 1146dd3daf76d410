import * as z from "zod/mini";
import { LIMITS } from "../limits";
import { between, natural, nodeIds, rulesOff, text } from "./fields";
import { goalSchema } from "./goalSchema";
import { stepSchema } from "./stepSchema";

export const LESSON_LIMITS = { pages: 100, choices: 6 } as const;

/** What a lesson can take away, because it would solve a task or change it. */
export const TOOLS = ["hints", "search", "finish", "autopilot", "shortcuts", "rules", "cluster"] as const;

const prose = text(LIMITS.noteLength);
const steps = z.optional(z.array(stepSchema));
const choice = between(0, LESSON_LIMITS.choices - 1);

/** A page's run is the first `sharedSteps` (or all) of the run that the page before ends with, then its own `steps`. */
const page = {
  text: prose,
  sharedSteps: z.optional(natural),
  steps,
  rulesOff: z.optional(rulesOff),
  /** `states` marks what those nodes hold, and `messages` what the page's last step sent. */
  pointsAt: z.optional(z.partial(z.strictObject({ nodes: nodeIds, states: z.boolean(), messages: z.boolean() }))),
};

/** What follows a question's answer or solves a task: the steps, and the words that go with them. */
const ending = { outcome: steps, explanation: z.optional(prose) };

const pageSchema = z.discriminatedUnion("kind", [
  z.strictObject({ kind: z.literal("narration"), ...page }),
  z
    .strictObject({
      kind: z.literal("question"),
      ...page,
      choices: z.array(text(LIMITS.titleLength)).check(z.minLength(2), z.maxLength(LESSON_LIMITS.choices)),
      answer: choice,
      ...ending,
    })
    .check(z.refine(({ answer, choices }) => answer < choices.length, '"answer" must count from 0 among the choices')),
  z.strictObject({ kind: z.literal("task"), ...page, goal: goalSchema, hint: z.optional(prose), ...ending }),
]);

/** The scenario's own `steps` are the learner's: they hold only what the open page has shown so far. */
export const lessonSchema = z
  .partial(
    z.strictObject({
      /** Names a lesson of the built-in course, whose progress is kept. */
      id: text(LIMITS.nameLength),
      summary: prose,
      /** Its task is answered with a link, and its rules are fixed. */
      exercise: z.boolean(),
      /** It opens in the editor, with no tool hidden. */
      draft: z.boolean(),
      hiddenTools: z.array(z.enum(TOOLS)),
      pages: z.array(pageSchema).check(z.maxLength(LESSON_LIMITS.pages)),
      /** The open page, from 0. */
      page: natural,
      /** By page: the choice that the learner made. */
      chosen: z.array(z.nullable(choice)).check(z.maxLength(LESSON_LIMITS.pages)),
    }),
  )
  .check(z.refine(({ page, pages = [] }) => !page || page < pages.length, '"page" must count from 0 among the pages'));
