import "./theme.css";
import { createRoot } from "react-dom/client";
import { keeping } from "../store/browser";
import { reportError } from "../store/notice";
import { isEmbedded } from "./embed/isEmbedded";
import { App } from "./shell/App";
import { followThemePreference } from "./shell/appearance";
import type { Feature } from "./shell/feature";
import { handleKey } from "./shell/keys";
import { watchPointer } from "./shell/pointer";
import { register } from "./shell/registry";

register(Object.values(import.meta.glob<Feature>("./*/feature.tsx", { eager: true, import: "feature" })));
followThemePreference();
watchPointer();
addEventListener("keydown", handleKey);
addEventListener("unhandledrejection", ({ reason }) => reportError(reason));

void keeping
  .start({ isReadOnly: isEmbedded })
  .then(() => createRoot(document.getElementById("app") as HTMLElement).render(<App />));
