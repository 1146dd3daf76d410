import type { Frame } from "../engine/frame";
import type { OpenPeriod } from "../engine/periods";
import { preVotingAfter } from "../engine/preVoting/reducer";
import { conclusionOf } from "../engine/progress/conclusions";
import { type Cluster, nodeOf } from "../model/cluster";
import { rulesEdited } from "../model/missingRule";
import { type Params, withRealRule } from "../model/params";
import { isElectionQuorum, isPublishQuorum } from "../model/quorum";
import type { EditableRuleId } from "../model/ruleIds";
import { PRE_VOTE_THEOREMS, type PreVoteTheoremId } from "../properties/preVoteTheorems";
import { type ProgressTheoremId, unmetHypotheses } from "../properties/progressTheorems";
import type { StepOf } from "../scenario/scenario";

/** Edited rules, with none to spare, whose real versions would make `holds` true. None if the edits are not at fault. */
function editsAtFault(params: Params, holds: (under: Params) => boolean): EditableRuleId[] {
  const mends = (rules: readonly EditableRuleId[]): boolean => holds(rules.reduce(withRealRule, params));
  const edited = rulesEdited(params);
  if (edited.length === 0 || !mends(edited)) return [];
  return edited.reduce((needed, rule) => {
    const others = needed.filter((other) => other !== rule);
    return mends(others) ? others : needed;
  }, edited);
}

/** The edited rules that refuse, in this cluster, what a progress theorem promises of the real ones. */
export function editsRefusing(
  theorem: ProgressTheoremId,
  params: Params,
  period: OpenPeriod,
  cluster: Cluster,
): EditableRuleId[] {
  // With another hypothesis unmet, the theorem promises nothing of the real rules either.
  if (unmetHypotheses(theorem, period.hypotheses).some((id) => id !== "hW")) return [];
  const c = nodeOf(cluster, period.c);
  return editsAtFault(params, (under) => {
    const conclusion = conclusionOf(theorem, under, period, cluster);
    if (conclusion.status !== "failed") return true;
    if (conclusion.by !== "shortfall") return false;
    // The votes are counted already, so what is left to ask is whether they would have sufficed.
    return period.kind === "election"
      ? isElectionQuorum(under, c.lastAcceptedState, c.joinVotes)
      : isPublishQuorum(under, c, c.publishVotes);
  });
}

/** The edited rules by which an answer, handled after the frame, breaks a pre-vote theorem. */
export function editsBreaking(
  theorem: PreVoteTheoremId,
  params: Params,
  before: Frame,
  answer: StepOf<"preVoteResponse">,
): EditableRuleId[] {
  return editsAtFault(params, (under) => {
    const { counting } = preVotingAfter(under, before, answer);
    return !counting || PRE_VOTE_THEOREMS[theorem](counting) === null;
  });
}
