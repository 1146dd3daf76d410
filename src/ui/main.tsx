import "./theme.css";
import { createRoot } from "react-dom/client";
import { keeping } from "../store/browser";
import { reportError } from "../store/notice";
import { followThemePreference } from "./kit/appearance";
import type { Feature } from "./kit/feature";
import { isEmbedded } from "./kit/isEmbedded";
import { handleKey } from "./kit/keys";
import { watchPointer } from "./kit/pointer";
import { register } from "./kit/registry";
import { App } from "./shell/App";

register(Object.values(import.meta.glob<Feature>("./features/*/*.feature.tsx", { eager: true, import: "feature" })));
followThemePreference();
watchPointer();
addEventListener("keydown", handleKey);
addEventListener("unhandledrejection", ({ reason }) => reportError(reason));

void keeping
  .start({ isReadOnly: isEmbedded })
  .then(() => createRoot(document.getElementById("app") as HTMLElement).render(<App />));
