import { refusedOnlyIn } from "../../../analysis/differences";
import { replay } from "../../../engine/replay";
import { describeRefusals } from "../../../explain/history";
import type { ClusterSetup } from "../../../scenario/scenario";
import { NO_MARKS } from "../../../store/marks";
import { alertUser, app, currentDocument, dismissNotice, edit, notify, select, undo } from "../../kit/app";

/** Gives the open run another cluster; then says and marks what is refused as a result, and offers the ways out. */
export function replayOn(cluster: ClusterSetup): boolean {
  const { run: before, scenario: old } = currentDocument();
  if (!edit(({ scenario }) => ({ ...scenario, cluster }))) return false;
  const { run: after, scenario } = currentDocument();
  const steps = refusedOnlyIn(after, before);
  if (steps.length === 0) {
    notify(`The run is replayed on the new cluster. ${describeRefusals(steps)}`);
    return true;
  }
  select({ ...NO_MARKS, subject: "new refusals", steps });
  // The first voters follow the nodes in the form, while the run's bootstrap steps name the old ones.
  const sameVoters = { ...cluster, bootstrapConfigurations: old.cluster.bootstrapConfigurations };
  const isDueToVoters = refusedOnlyIn(replay({ cluster: sameVoters, steps: old.steps }), before).length === 0;
  const keepVoters = {
    title: "Keep its first voters",
    run() {
      undo();
      replayOn(sameVoters);
    },
  };
  alertUser(
    `${describeRefusals(steps)}${isDueToVoters ? " The run was bootstrapped with other first voters." : ""}`,
    ...(isDueToVoters ? [keepVoters] : []),
    { title: "Undo", run: undo },
  );
  // The notice and its buttons apply only to this scenario.
  const { notice } = app.notices.getState();
  const stop = app.document.subscribe((now) => {
    if (now.scenario === scenario) return;
    stop();
    if (app.notices.getState().notice === notice) dismissNotice();
  });
  return true;
}
