import { create } from "zustand";
import { InputError } from "../scenario/inputError";

export interface Notice {
  /** A problem stays until it is dismissed; anything else fades. */
  readonly kind: "problem" | "remark";
  readonly text: string;
  readonly actions: readonly { readonly title: string; readonly run: () => void }[];
}

export const useNotice = create<{ notice: Notice | null }>(() => ({ notice: null }));

export const notify = (text: string, ...actions: Notice["actions"]): void =>
  useNotice.setState({ notice: { kind: "remark", text, actions } });

export const alertUser = (text: string, ...actions: Notice["actions"]): void =>
  useNotice.setState({ notice: { kind: "problem", text, actions } });

export const dismissNotice = (): void => useNotice.setState({ notice: null });

/** For `catch`. Bad input speaks for itself; anything else is a bug, or a part of the app that failed to load. */
export function reportError(error: unknown): void {
  if (error instanceof InputError) alertUser(error.message);
  else
    alertUser(
      `Something went wrong (${error instanceof Error ? error.message : String(error)}). Your run is unchanged.`,
    );
}
