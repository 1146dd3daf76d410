export { readVectors } from "../../fixtures/vectors/read";
