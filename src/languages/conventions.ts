import type { TestRole } from '../model/graph.ts';
import type { Guards } from './guards.ts';
import type { SourceFile, Syntax } from './topic-reader.ts';
import type { SignRule } from './sign-rule.ts';
import type { CallRules } from './call-rules.ts';

/** The files for which another is loaded although they do not import it. All are in its family of languages. */
export interface Audience {
  /** Its own folder, that and all below it, or all below the nearest manifest. */
  within: 'folder' | 'below' | 'project';
  onlyTests?: boolean;
  /** If a test imports it after all, it is an ordinary module. */
  unlessImported?: boolean;
}

/** The files that configure a language's projects. Each entry matches the end of a path, from a `/` on. */
export interface ProjectFiles {
  /** Marks the folder of a project. */
  manifest?: RegExp;
  lockfile?: RegExp;
  /** Other parts of the build. */
  build?: RegExp;
  /** A part of the build at the root, and an ordinary module elsewhere. */
  buildScript?: RegExp;
  runner?: RegExp;
  /** Settings of linters and other tools that no test runs under. */
  tool?: RegExp;
}

/** How a language's programs are put together and run, as far as test selection must know it. */
export interface Conventions extends ProjectFiles {
  /** A file's code is out of reach until something imports it. */
  loadsByImport?: boolean;
  /** A class's body runs when its file loads. */
  classBodiesRun?: boolean;
  /** An object's class alone decides which method a call runs, so a base's method can be ruled out for its heirs. */
  bindsLate?: boolean;
  /** Programs often make an object from the name of its class. */
  makesByName?: boolean;
  /** Strings such as `"shop.views.Cart"` are uses in the graph, and frameworks read the variables of a named module. */
  namesInStrings?: boolean;
  /** Modules and outside objects are plain objects: `tags[name]`, `socket.onmessage = …`. */
  plainObjects?: boolean;
  /** A type meets an interface without naming it. `resolved`: the graph has those edges. `by name`: it has not. */
  unnamedInterfaces?: 'resolved' | 'by name';
  /** An import names a folder, and so outlives any one file in it. */
  importsFolders?: boolean;
  /** An import pastes a file's text, with all that it imports, and no other file's names are visible. */
  pastesImports?: boolean;
  /** A method may be defined in another file of the folder than its type. */
  splitTypes?: boolean;
  /** A bare name may be a call of a method. */
  bareCalls?: boolean;
  /** A class with one of these members hands on to another object what it lacks itself. */
  forwarders?: readonly string[];
  /** Tests may stand in any source file. */
  testsInSource?: boolean;
  /** The file that makes its folder a package. A file with none beside it, or in the folder above, is a script. */
  packageFile?: string;
  /** The function that a module runs for the names that it lacks. */
  moduleFallback?: string;
  /** The method that runs when its class gains an heir. */
  heirHook?: string;
  /** Members that libraries call on any object that they are handed. */
  protocols?: RegExp;
  /** The compiler turns the files that match `users` into calls of a module that matches `module`. */
  runtime?: { module: RegExp; users: RegExp };
  calls?: CallRules;
  /** A comment that embeds files. Its first group lists them. */
  embeds?: RegExp;
  /** The paths that a module's name may stand for when it is run as a program. */
  programsOf?(module: string): string[];
  /** Reads which lines run only for some arguments. Without it, every line counts for all who reach its function. */
  guardsIn?(file: SourceFile, syntax: Syntax): Guards | undefined;
  signs?: readonly SignRule[];
  audienceOf?(path: string, role: TestRole | undefined): Audience | undefined;
}

const SET_UP_FILE = /(?:set-?up|bootstrap|preload|teardown|polyfills?|spec_helper|test_helper)[^/]*$/i;
const NEAR_TESTS = /test|spec|jest|mocha/i;

/** For languages whose runners load a set-up file that their configuration names. */
export const audienceOfSetUp = (path: string, role: TestRole | undefined): Audience | undefined =>
  role !== 'test' && SET_UP_FILE.test(path) && NEAR_TESTS.test(path)
    ? { within: 'project', onlyTests: true, unlessImported: true }
    : undefined;
