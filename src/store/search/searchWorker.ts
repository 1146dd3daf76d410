import { expose } from "comlink";
import { Searcher } from "../../search/searcher";

expose(new Searcher(() => performance.now()));
