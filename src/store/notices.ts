import { createStore, type StoreApi } from "zustand/vanilla";
import { InputError } from "../scenario/inputError";

export interface Notice {
  /** A problem stays until it is dismissed; a remark goes at the first click or key after some seconds. */
  readonly kind: "problem" | "remark";
  readonly text: string;
  readonly actions: readonly { readonly title: string; readonly run: () => void }[];
}

export interface Notices extends StoreApi<{ readonly notice: Notice | null }> {
  notify(text: string, ...actions: Notice["actions"]): void;
  alertUser(text: string, ...actions: Notice["actions"]): void;
  dismissNotice(): void;
  /** For `catch`. An `InputError` is shown as it is; anything else is a bug, or code that failed to load. */
  reportError(error: unknown): void;
}

function describeError(error: unknown): string {
  if (error instanceof InputError) return error.message;
  return `Something went wrong (${error instanceof Error ? error.message : String(error)}). Your run is unchanged.`;
}

export function createNotices(): Notices {
  const store = createStore<{ readonly notice: Notice | null }>(() => ({ notice: null }));
  const show = (notice: Notice | null): void => store.setState({ notice });
  return {
    ...store,
    notify: (text, ...actions) => show({ kind: "remark", text, actions }),
    alertUser: (text, ...actions) => show({ kind: "problem", text, actions }),
    dismissNotice: () => show(null),
    reportError: (error) => show({ kind: "problem", text: describeError(error), actions: [] }),
  };
}
