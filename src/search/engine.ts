// What the hook loads only once it knows that search is on for the project.
export { gatherExclusions } from "./exclusions.ts";
export { refresh } from "./refresh.ts";
export { search } from "./search.ts";
