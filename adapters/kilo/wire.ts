import { type PluginWire, pluginWire } from "../opencode/wire.ts";
import { capabilities } from "./capabilities.ts";

/** OpenCode's envelope, logged under Kilo's name. */
export const wire: PluginWire = pluginWire(capabilities);
