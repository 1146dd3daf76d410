import { type MessagePort, parentPort } from "node:worker_threads";
import { expose } from "comlink";
import nodeEndpoint from "comlink/dist/esm/node-adapter";
import { Searcher } from "../search/searcher";

expose(new Searcher(() => performance.now()), nodeEndpoint(parentPort as MessagePort));
