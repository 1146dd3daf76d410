import { logsOf } from "../../../store/logs/logs";
import { storeHook } from "../../kit/app";

export const useLogs = storeHook(logsOf);
