import type { DocumentStore } from "./document";
import type { Environment } from "./environment";
import type { Notices } from "./notices";

/** The parts of an app from which its other parts are built. */
export interface Core {
  readonly environment: Environment;
  readonly notices: Notices;
  readonly document: DocumentStore;
}
