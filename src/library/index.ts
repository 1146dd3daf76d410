export { InputError } from "../scenario/inputError";
export { check } from "./check";
export { DeadEndError, finish } from "./finish";
export { grade } from "./grade";
export { open } from "./open";
export { replay } from "./replay";
export { stateOf } from "./runState";
export { link, toLean } from "./share";
export { simulate } from "./simulate";
