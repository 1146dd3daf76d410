import { lazy } from "react";
import type { Invariant } from "../../../model/params";
import { showDialog } from "../../kit/surfaces";

const InvariantDialog = lazy(() => import("./InvariantDialog"));

export const showInvariantDialog = (old?: Invariant): void => showDialog(<InvariantDialog old={old} />);
