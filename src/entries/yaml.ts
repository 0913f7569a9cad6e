// Hooks seldom need this large library, so it is a bundle of its own that they load on demand.
export { parse } from "yaml";
