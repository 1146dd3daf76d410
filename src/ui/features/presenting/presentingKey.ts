/** In the tab's storage for as long as it presents, so that a reload stays in the talk. */
export const PRESENTING_KEY = "zenscope.presenting";
