import type { Accepted, Refused } from "../model/attempt";
import type { HandledResponse, PreVoteRefusal, PreVoteResponse } from "../model/preVote";

export type Outcome =
  | Refused
  | Accepted
  | { readonly type: "asked"; readonly refusal: PreVoteRefusal | null; readonly response: PreVoteResponse }
  | {
      readonly type: "answered";
      readonly round: number;
      readonly response: PreVoteResponse;
      readonly result: HandledResponse["result"];
      /** The term of the election that this answer starts. */
      readonly electionTerm: number | null;
    }
  /** Any other step beside the model. */
  | { readonly type: "noted" };

export const NOTED: Outcome = { type: "noted" };
