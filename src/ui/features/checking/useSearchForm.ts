import { searchFormOf } from "../../../store/search/form";
import { storeHook } from "../../kit/app";

export const useSearchForm = storeHook(searchFormOf);
