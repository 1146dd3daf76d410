import type { Violation } from "../../../properties/violation";
import { useDocument } from "../../kit/app";

export const useViolation = (property: string): Violation | undefined =>
  useDocument((state) => state.frame.audit.violations.find((violation) => violation.property === property));
