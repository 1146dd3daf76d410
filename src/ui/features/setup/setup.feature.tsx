import { lazy } from "react";
import type { Feature } from "../../kit/feature";
import { showDialog } from "../../kit/surfaces";

const ClusterDialog = lazy(() => import("./ClusterDialog"));

export const feature: Feature = {
  commands: [
    {
      id: "cluster",
      title: "Set up the cluster",
      label: "Cluster",
      group: "Explore",
      place: "header",
      order: 10,
      tool: "cluster",
      run: () => showDialog(<ClusterDialog />),
    },
  ],
};
