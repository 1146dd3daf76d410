import type { NodeId } from "../../../model/nodeSet";
import { app } from "../../kit/app";
import { deliver, drop } from "../messageActions";
import type { PictureActions } from "./ClusterPicture";

/** A press on a node goes to the form that is asking for nodes, if there is one, and else to `open`. */
export const pictureActions = (open: (node: NodeId) => void): PictureActions => ({
  deliver,
  drop,
  pressNode: (node) => (app.view.getState().picking?.toggle ?? open)(node),
});
