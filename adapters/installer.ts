import type { Environment } from "../src/state/environment.ts";

/** What an installer knows about this machine. */
export interface InstallContext {
  env: Environment;
  home: string;
  /** The absolute path that the harness must run. It may hold spaces and quotes. */
  executable: string;
  os: string;
  /** False under `--no-plugin`. */
  plugin: boolean;
  /** The optional features that the user asked for. Their hooks cost time, so others get none. */
  features: { compaction: boolean; codeSearch: boolean; statusLine: boolean };
  /** Reads a file within the installer's `folders`, or gives undefined if there is none. */
  read(path: string): string | undefined;
}

/** A file that is ours alone: written whole, and deleted by `--undo`. */
export interface OwnedFile {
  kind: "owned";
  path: string;
  content: string;
  executable?: boolean;
}

/** Our items in one list of a JSON file. */
export interface ListEntry {
  /** The keys that lead to the list. */
  at: string[];
  /** What the list must hold of ours. With none, any that are there are removed. */
  items: unknown[];
  /** Recognises an item of ours, even one written for an executable at another path. */
  isOurs(item: unknown): boolean;
}

/** Our value under one key of a JSON file. A value that is not ours is never replaced. */
export interface ValueEntry {
  at: string[];
  /** With undefined, a value of ours is removed. */
  value: unknown;
  isOurs(value: unknown): boolean;
}

/** A JSON settings file that we share with the user and other tools. */
export interface SharedJsonFile {
  kind: "json";
  path: string;
  /** Whether the harness itself accepts comments and trailing commas in the file. */
  allowsComments: boolean;
  /** Keys that the harness requires, set if absent, such as `{ version: 1 }`. */
  required?: Record<string, unknown>;
  entries: (ListEntry | ValueEntry)[];
}

/** A TOML settings file in which we own one marked block. */
export interface SharedTomlFile {
  kind: "toml";
  path: string;
  block: string;
}

/** How one file must look once Downshift is installed. */
export type InstalledFile = OwnedFile | SharedJsonFile | SharedTomlFile;

/** Something that the user should know or do, shown by `setup` and `doctor`. */
export interface Advice {
  /** A `problem` stops or harms routing. */
  level: "problem" | "note";
  message: string;
  fix?: string;
  /** Marks a request for a list of models, which is dropped once the user has given one. */
  asksForModels?: boolean;
}

/** Describes how one harness is set up. `setup` does the writing. */
export interface Installer {
  /** The harness's executables. One on the PATH, or the first of `folders`, means it is installed. */
  commands: string[];
  /** The harness's configuration folders: all that `setup` may read and write for it. */
  folders(machine: { env: Environment; home: string }): string[];
  files(context: InstallContext): InstalledFile[];
  /** Other JSON files from which the harness loads hooks. `doctor` looks there for a second copy. */
  otherHookFiles?(machine: { env: Environment; home: string; cwd: string }): string[];
  /** Looks for what writing files cannot settle, such as a hook that awaits the user's trust. */
  advise?(context: InstallContext): Advice[] | Promise<Advice[]>;
}
