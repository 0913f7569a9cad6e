import type { Environment } from "../system/environment.ts";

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
  /** The environment variables that Downshift reads, which are all that a plugin need pass on. */
  variables: string[];
  /** The project, for a command that runs in one. Its files may be sealed off. */
  cwd?: string;
  /** The window asked for by `--compact-at`, or false to take ours out. */
  compactAt?: number | false;
  /** What the last setup recorded, if its receipt is still there. */
  previous?: { executable: string; statusLine: boolean; window?: WrittenWindow };
  /** Reads a file within the installer's folders, or gives undefined if there is none. */
  read(path: string): string | undefined;
  /** Lists the names in such a folder. */
  list(folder: string): string[];
  /** Tells whether something other than empty folders is at a path. */
  isTaken(path: string): boolean;
}

/** A file that is ours alone: written whole, and deleted by `--undo`. */
export interface OwnedFile {
  kind: "owned";
  path: string;
  content: string;
  executable?: boolean;
  /** Recognises what any release wrote there, for an executable at any path. */
  isOurs?(text: string): boolean;
  /** Recognises a text that nobody has edited, where no digest tells. By default, any of ours. */
  isUnedited?(text: string): boolean;
  /** A folder above the file that is ours too, and goes once it is empty. */
  root?: string;
}

/** A hook, or the like, with its command line for any shell or for each. */
export interface Hook {
  command?: string;
  bash?: string;
  powershell?: string;
  matcher?: string;
}

/** Our hooks in one list of a JSON file, where they stand alone or in groups under a matcher. */
export interface ListEntry {
  /** The keys that lead to the list. */
  at: string[];
  /** What the list must hold of ours. With none, any that are there are removed. */
  items: (Hook | { matcher?: string; hooks: Hook[] })[];
  /** Recognises a command line that we wrote, even for an executable at another path. */
  isOurs(command: string): boolean;
}

/** Our command under one key of a JSON file. A value that is not ours is never replaced. */
export interface ValueEntry {
  at: string[];
  /** With undefined, a value of ours is removed. */
  value: Hook | undefined;
  isOurs(command: string): boolean;
}

/** A window that `setup` wrote, and the user's value there, as it was spelled. */
export interface WrittenWindow {
  tokens: number;
  replaced?: string;
}

/** The top-level key that sets when a harness compacts. It is only ever lowered. */
export interface WindowSetting {
  key: string;
  /** The largest window that the harness has without the key. */
  usual: number;
  /** The harness ignores a smaller value. */
  least?: number;
  wanted?: number | false;
  written?: WrittenWindow;
}

/** A JSON settings file that we share with the user and other tools. */
export interface SharedJsonFile {
  kind: "json";
  path: string;
  /** Only `setup` makes this file, so it goes once nothing is left in it. */
  isOwn?: boolean;
  /** Whether the harness itself accepts comments and trailing commas in the file. */
  allowsComments: boolean;
  /** Keys that the harness requires, set if absent, such as `{ version: 1 }`. */
  required?: Record<string, unknown>;
  entries: (ListEntry | ValueEntry)[];
  window?: WindowSetting;
}

/** A TOML settings file that we share with the user. */
export interface SharedTomlFile {
  kind: "toml";
  path: string;
  /** The lines of a table that an earlier release added. We only ever take it out. */
  table?: string[];
  window?: WindowSetting;
}

/** How one file must look once Downshift is installed. */
export type InstalledFile = OwnedFile | SharedJsonFile | SharedTomlFile;

/** Something that the user should know or do, shown by `setup` and `doctor`. */
export interface Advice {
  /** A `problem` stops or harms routing. */
  level: "problem" | "note";
  message: string;
  fix?: string;
  /** Marks a problem that every new set-up has, until the user takes its last step. */
  isNextStep?: true;
  /** Marks a request for a list of models, which is dropped once the user has given one. */
  asksForModels?: boolean;
}

/** What an organisation's settings do to Downshift in one harness. */
export interface Managed {
  /** The managed files from which the harness loads hooks. */
  hookFiles: string[];
  /** The harness loads hooks from no other file. */
  isExclusive: boolean;
  /** Those files run our spawn hook themselves. */
  hasHook: boolean;
  /** Downshift is installed as a plugin that `setup` did not write. */
  hasPlugin?: boolean;
  /** The folder from which they load that plugin, if it is on this machine. */
  marketplace?: string;
}

/** What an organisation asks of {@linkcode Installer.rollOut}. What is absent stays as it was. */
export interface RollOutOptions {
  /** Where the folder is written, and where other machines will have it. */
  folder: string;
  deployedAt?: string;
  /** The organisation's policy as JSON, or false to take it out. */
  policy?: string | false;
  read(path: string): string | undefined;
  isTaken(path: string): boolean;
}

/** A folder for an organisation to put on every machine. */
export interface RollOut {
  /** Each file's text, by its path within the folder. */
  files: Record<string, string>;
  /** The policy that they hold, which may be that of an earlier run. */
  policy?: string;
  /** What the administrator does with it. */
  steps: string[];
}

/** Describes how one harness is set up. `setup` does the writing. */
export interface Installer {
  /** The harness's executables. One on the PATH, or the first of `folders`, means it is installed. */
  commands: string[];
  /** The harness's configuration folders: all that `setup` may read and write for it. */
  folders(machine: { env: Environment; home: string }): string[];
  files(context: InstallContext): InstalledFile[];
  /** The files that earlier releases wrote and this one removes. */
  retiredFiles?(context: InstallContext): InstalledFile[];
  /** Tells from the settings whether our status line is on, for when the receipt is gone. */
  hasStatusLine?(context: InstallContext): boolean;
  /** The folder of an organisation's settings, which is only read. */
  managedFolder?(machine: { env: Environment; os: string }): string;
  managed?(context: InstallContext): Managed;
  /** The variables that the harness's settings give to hooks, an organisation's among them. */
  hookVariables?(context: InstallContext): Record<string, unknown>;
  rollOut?(options: RollOutOptions): RollOut;
  /** The harness runs a command once, however many of its files name it. */
  mergesEqualHooks?: boolean;
  /** Other files from which the harness loads hooks. `doctor` looks there for a second copy. */
  otherHookFiles?(machine: { env: Environment; home: string; cwd: string }): string[];
  /** Looks for what writing files cannot settle, such as a hook that awaits the user's trust. */
  advise?(context: InstallContext): Advice[] | Promise<Advice[]>;
}
