import { useState } from "react";
import type { ClusterSetup } from "../../../scenario/scenario";
import type { ForgivingStorage } from "../../../store/environment";

interface UnsentSetup {
  readonly setup: ClusterSetup;
  readonly isChanged: boolean;
  readonly setSetup: (setup: ClusterSetup) => void;
  readonly reset: () => void;
}

/** The form has no say in the rules or the invariants, so those stay the open run's. */
function withFormFields({ strategy: _, ...cluster }: ClusterSetup, form: ClusterSetup): ClusterSetup {
  const { nodes, bootstrapConfigurations, strategy } = form;
  return { ...cluster, nodes, bootstrapConfigurations, ...(strategy && { strategy }) };
}

/** The form's changes to a cluster. Until they are used or reset, they outlast the dialog and a reload. */
export function useUnsentSetup(cluster: ClusterSetup, session: ForgivingStorage): UnsentSetup {
  const key = `zenscope.cluster.${JSON.stringify(cluster.nodes.map(({ id, name }) => [id, name]))}`;
  const [changed, setChanged] = useState(() => JSON.parse(session.getItem(key) ?? "null") as ClusterSetup | null);
  return {
    setup: changed ? withFormFields(cluster, changed) : cluster,
    isChanged: changed !== null,
    setSetup({ nodes, bootstrapConfigurations, strategy }) {
      const setup = { nodes, bootstrapConfigurations, strategy };
      session.setItem(key, JSON.stringify(setup));
      setChanged(setup);
    },
    reset() {
      session.removeItem(key);
      setChanged(null);
    },
  };
}
