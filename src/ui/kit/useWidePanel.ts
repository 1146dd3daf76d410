import { useRootAttribute } from "./useRootAttribute";

/** Gives the right column more room for as long as the calling panel is shown. */
export const useWidePanel = (): void => useRootAttribute("data-wide-panel");
