import { FolderOpen, GraduationCap, type LucideIcon, MousePointerClick, ToggleLeft } from "lucide-react";
import { FIRST_VISIT } from "../../../lessons/firstVisit";
import { ruleToBreak } from "../../../lessons/welcome";
import { app, currentDocument, goTo, openScenario } from "../../kit/app";
import { runCommand } from "../../kit/registry";
import { showPanel, showScreen } from "../../kit/surfaces";

export interface WayIn {
  readonly title: string;
  readonly summary: string;
  readonly Icon: LucideIcon;
  readonly take: () => void;
}

async function startCourse(): Promise<void> {
  const [{ COURSE }, { buildLesson }, { resumeLesson }] = await Promise.all([
    import("../../../lessons/course"),
    import("../../../lessons/course/script"),
    import("../../../store/lessons/resume"),
  ]);
  if (COURSE[0]) await resumeLesson(app, buildLesson(COURSE[0]), 0);
}

function breakRule(): void {
  openScenario(ruleToBreak(), { isBuiltIn: true });
  showPanel("rules");
}

function buildByHand(): void {
  // A first visit has this run open already, and a second copy would only add to the browser's history.
  if (currentDocument().scenario !== FIRST_VISIT.scenario) runCommand("new");
  goTo(FIRST_VISIT.cursor);
  showScreen(null);
}

export const WAYS_IN: readonly WayIn[] = [
  {
    title: "Learn consensus",
    summary: "Short lessons, from zero.",
    Icon: GraduationCap,
    take: startCourse,
  },
  { title: "Break a rule", summary: "Switch one off, and get two leaders.", Icon: ToggleLeft, take: breakRule },
  {
    title: "Build an election by hand",
    summary: "You are the network.",
    Icon: MousePointerClick,
    take: buildByHand,
  },
  {
    title: "Open a trace or logs",
    summary: "From TLC, or from a real cluster.",
    Icon: FolderOpen,
    take: () => runCommand("open"),
  },
];
