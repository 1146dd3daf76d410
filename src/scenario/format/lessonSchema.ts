import * as z from "zod/mini";
import { GUARD_IDS, QUORUM_IDS } from "../../model/ruleIds";
import { LIMITS } from "../limits";
import { between, natural, nodeId, nodeIds, ruleEdits, rulesOff, text } from "./fields";
import { goalSchema } from "./goalSchema";
import { searchSchema } from "./searchSchema";
import { stepSchema } from "./stepSchema";

export const LESSON_LIMITS = { pages: 100, choices: 6, ruledOut: 10, written: 6 } as const;

/** What a lesson can take away, because it would solve a task or change it. */
export const TOOLS = ["hints", "search", "finish", "autopilot", "shortcuts", "rules", "cluster"] as const;

/** What a learner can do besides delivering and losing messages. */
export const MOVES = [
  "election",
  "publication",
  "bootstrap",
  "restart",
  "stop",
  "start",
  "cut",
  "heal",
  "preVoting",
] as const;

/** A move that spoils a task, or a goal that does once it is met. Without `node` or `voters`, a move means any. */
const ruledOut = z.discriminatedUnion("kind", [
  z.strictObject({ kind: z.enum(MOVES), node: z.optional(nodeId), voters: z.optional(nodeIds) }),
  z.strictObject({ kind: z.literal("meeting"), goal: goalSchema }),
]);

const prose = text(LIMITS.noteLength);
const steps = z.optional(z.array(stepSchema));
const choice = between(0, LESSON_LIMITS.choices - 1);

/** A page's run is the first `sharedSteps` (or all) of the run that the page before ends with, then its own `steps`. */
const page = {
  text: prose,
  sharedSteps: z.optional(natural),
  steps,
  rulesOff: z.optional(rulesOff),
  rules: z.optional(ruleEdits),
  /** `states` marks what those nodes hold, and `messages` what the page's last step sent. */
  pointsAt: z.optional(z.partial(z.strictObject({ nodes: nodeIds, states: z.boolean(), messages: z.boolean() }))),
};

/** What follows a question's answer or solves a task: the steps, and the words that go with them. */
const ending = { outcome: steps, explanation: z.optional(prose) };

/** All of them are stated, so that whether a rule passes does not depend on how far a checker chose to go. */
const bounds = z.required(z.omit(searchSchema, { properties: true, goal: true }), {
  maxTerm: true,
  maxVersion: true,
  values: true,
});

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
  z.strictObject({
    kind: z.literal("task"),
    ...page,
    goal: goalSchema,
    ruledOut: z.optional(z.array(ruledOut).check(z.maxLength(LESSON_LIMITS.ruledOut))),
    hint: z.optional(prose),
    ...ending,
  }),
  /** Solved by any texts for the rules in `write` that the checker finds safe and working within `bounds`. */
  z.strictObject({
    kind: z.literal("ruleTask"),
    ...page,
    /** No pre-vote check: no theorem tells when one is too strict, so `false` would pass. */
    write: z.array(z.enum([...GUARD_IDS, ...QUORUM_IDS])).check(z.minLength(1), z.maxLength(LESSON_LIMITS.written)),
    /** Quorums are set by their sizes, in place of being typed. */
    sliders: z.optional(z.boolean()),
    bounds,
    hint: z.optional(prose),
    solution: z.optional(ruleEdits),
    explanation: z.optional(prose),
  }),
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
      /** A teacher is trying the exercise as a student would, so its steps are not shared unasked. */
      preview: z.boolean(),
      hiddenTools: z.array(z.enum(TOOLS)),
      pages: z.array(pageSchema).check(z.maxLength(LESSON_LIMITS.pages)),
      /** The open page, from 0. */
      page: natural,
      /** A presenter has shown the open question's answer. Nobody chose it. */
      revealed: z.boolean(),
      /** By page: the choice that the learner made. */
      chosen: z.array(z.nullable(choice)).check(z.maxLength(LESSON_LIMITS.pages)),
      /** By page: the rules as the learner last left them in a rule task. */
      written: z.array(z.nullable(ruleEdits)).check(z.maxLength(LESSON_LIMITS.pages)),
    }),
  )
  .check(z.refine(({ page, pages = [] }) => !page || page < pages.length, '"page" must count from 0 among the pages'));
