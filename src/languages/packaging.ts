/** A package that a manifest asks for. */
export interface Requirement {
  name: string;
  /** A version or a range, as it is written. */
  version: string;
  /** Whatever else decides what is installed: features, extras, markers. */
  detail?: unknown;
  /** Where no code imports it, tests run it `never`, only if something `named` it, or maybe `unasked`, as a driver. */
  runs: 'never' | 'named' | 'unasked';
}

/** One installed copy of a package. `needs` holds the ids of others. */
export interface Locked {
  id: string;
  name: string;
  version: string;
  /** Its checksum or origin, which can change under one version. */
  detail?: unknown;
  needs: string[];
}

/** What a manifest, lockfile or configuration file says that can matter to a test. The rest is left out. */
export interface ProjectFile {
  /** The name under which others can install this project. */
  publishes?: string | undefined;
  requires?: Requirement[];
  locked?: Locked[];
  /** The ids that each project of a workspace is given, by its folder from the lockfile's. */
  members?: Record<string, string[]>;
  /** Any change here affects the whole project. */
  settings?: unknown;
  /** Entries that may be added freely, such as a workspace's members. Losing one affects the whole project. */
  entries?: string[];
  /** Each affects the imports whose source it names. A `*` at its end stands for any text. */
  aliases?: Record<string, unknown>;
  /** Each affects the files that hold its key. */
  values?: Record<string, unknown>;
  /** The files whose settings it inherits, from its own folder. */
  inherits?: string[];
}

/** Throws if the text is not of its format. */
export type ProjectReader = (text: string, path: string) => ProjectFile | Promise<ProjectFile>;

/** How a family of languages names, installs and imports packages. */
export interface Packaging {
  ecosystem: string;
  /** By the end of a path, from a `/` on. The first that matches counts. */
  readers: readonly [RegExp, ProjectReader][];
  /** Tells whether the source of an import leads into this package. */
  importsOf(name: string): (source: string) => boolean;
  /** Packages that every test runs under: runners, compilers and their plug-ins. */
  runners: RegExp;
  /** Linters and the like, which no test runs unless it imports them. */
  tools: RegExp;
  /** Its version ranges take 0.3 to 0.4 for a breaking change. */
  minorsBreakAtZero?: boolean;
}

/** A pattern for whole names, from a list of words in which `*` stands for any text. */
export const namesLike = (list: string): RegExp =>
  new RegExp(`^(?:${list.trim().replaceAll('.', '\\.').replaceAll('*', '.*').split(/\s+/).join('|')})$`);

/** Whether a name is `start`, or lies below it. */
export const isWithin = (name: string, start: string, separator: string): boolean =>
  name === start || name.startsWith(start + separator);
