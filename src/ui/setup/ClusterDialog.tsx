import { type FormEvent, type ReactNode, useState } from "react";
import { namesOf } from "../../explain/names";
import { incompatibleBootstraps } from "../../properties/notions";
import { inconsistencyIn } from "../../scenario/format/consistency";
import { LIMITS } from "../../scenario/limits";
import { firstFrame, paramsOf } from "../../scenario/run/replay";
import { newScenario } from "../../scenario/scenario";
import { bootstrapAll } from "../../scenario/shortcuts";
import { currentDocument, edit, openScenario } from "../../store/document";
import { closeDialog } from "../shell/surfaces";
import { Dialog, DialogActions } from "../widgets/Dialog";
import { CheckField, SelectField } from "../widgets/fields";
import { Disclosure } from "../widgets/Section";
import { resized } from "./resize";
import { BootstrapRows, NodeRows, StrategyFields } from "./SetupFields";

const SIZES = Array.from({ length: LIMITS.nodes }, (_, index) => [index + 1, String(index + 1)] as const);

export default function ClusterDialog(): ReactNode {
  const { scenario } = currentDocument();
  const [setup, setSetup] = useState(scenario.cluster);
  const [bootstraps, setBootstraps] = useState(true);
  const rivals = incompatibleBootstraps(paramsOf(setup));
  const fitsOpenRun = setup !== scenario.cluster && !inconsistencyIn({ ...scenario, cluster: setup });
  const startAnew = (event: FormEvent): void => {
    event.preventDefault();
    const steps = bootstraps ? bootstrapAll(paramsOf(setup), firstFrame(setup)) : [];
    openScenario({ scenario: newScenario(setup, steps), cursor: steps.length }, { isBuiltIn: true });
    closeDialog();
  };
  const fields = { setup, onChange: setSetup };
  return (
    <Dialog title="Cluster">
      <form className="flex flex-col gap-3" onSubmit={startAnew}>
        <SelectField
          label="Nodes"
          value={setup.nodes.length}
          onChange={(size) => setSetup(resized(setup, size))}
          options={SIZES}
        />
        <Disclosure title="Names, roles and earlier states">
          <NodeRows {...fields} />
        </Disclosure>
        <BootstrapRows {...fields} />
        {rivals && (
          <p role="note" className="callout">
            A majority of {namesOf(setup).set(rivals[0])} and one of {namesOf(setup).set(rivals[1])} need not overlap,
            so two clusters can form.
          </p>
        )}
        <StrategyFields {...fields} />
        <CheckField label="Start with the nodes bootstrapped" value={bootstraps} onChange={setBootstraps} />
        <DialogActions>
          <button
            type="button"
            className="btn"
            disabled={!fitsOpenRun}
            onClick={({ currentTarget }) =>
              currentTarget.form?.reportValidity() && edit(() => ({ ...scenario, cluster: setup })) && closeDialog()
            }
          >
            Replay the open run on it
          </button>
          <button type="submit" className="btn btn-primary">
            Start a new run
          </button>
        </DialogActions>
      </form>
    </Dialog>
  );
}
