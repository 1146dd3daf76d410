import type { ReactNode } from "react";
import type { NodeId } from "../../../model/nodeSet";
import { BootstrapForm } from "./BootstrapForm";
import { ElectionForm } from "./ElectionForm";
import { FaultForm } from "./FaultForm";
import { RestartForm } from "./RestartForm";
import { ValueForm } from "./ValueForm";

const FORMS = {
  election: ElectionForm,
  value: ValueForm,
  restart: RestartForm,
  bootstrap: BootstrapForm,
  fault: FaultForm,
};

/** The forms of the steps that have parameters. They are small, so they load together. */
export default function StartForm({
  kind,
  node,
}: {
  readonly kind: keyof typeof FORMS;
  readonly node?: NodeId;
}): ReactNode {
  const Form = FORMS[kind];
  return <Form node={node} />;
}
