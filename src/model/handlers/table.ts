import { setInitialState } from "./bootstrap";
import { handleClientValue } from "./clientValue";
import { handleCommit } from "./commit";
import { handleJoin } from "./join";
import { handlePublishRequest } from "./publish";
import { handlePublishResponse } from "./respond";
import { restart } from "./restart";
import { restartAny } from "./restartAny";
import { handleStartJoin } from "./startJoin";

/** The nine constructors of the Lean's `Step`. Step kinds, inputs and rule ids all derive from this table. */
export const HANDLERS = {
  bootstrap: setInitialState,
  startJoin: handleStartJoin,
  join: handleJoin,
  clientValue: handleClientValue,
  publish: handlePublishRequest,
  respond: handlePublishResponse,
  commit: handleCommit,
  restart,
  restartAny,
};
