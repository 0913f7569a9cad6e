import type { Wire } from "../adapter.ts";

// UNBUILT
export const wire = {} as Wire;
