// What a file is for, by its path. Each language's `conventions` name its own files; the rest are here.
import type { ProjectFiles } from './conventions.ts';
import { LANGUAGES } from './registry.ts';

const OF_ANY_LANGUAGE: ProjectFiles = {
  lockfile: /[^/]*\.lock(?:b|file)?|[^/]*[-.]lock\.(?:json|ya?ml|toml)/,
  build:
    /(?:GNU)?Makefile(?:\.\w+)?|(?:BUILD|MODULE)\.bazel|\.(?:tool-versions|sdkmanrc|nvmrc|(?:node|python|ruby|java)-version)/,
  runner: /\.env\.test[^/]*/,
  tool: /\.(?:git[\w-]*|mailmap|editorconfig|\w*ignore|pre-commit-config|readthedocs|travis)[^/]*|\.?(?:mkdocs|codecov|renovate|appveyor|markdownlint|nvim)[\w-]*(?:\.(?:ya?ml|toml|json[5c]?|lua))?/,
};

const named = (...names: RegExp[]) => new RegExp(`(?:^|/)(?:${names.map(({ source }) => source).join('|')})$`, 'i');
const OWNERS = [...new Set([OF_ANY_LANGUAGE, ...LANGUAGES.flatMap(({ conventions }) => conventions ?? [])])];
const anyOf = (kind: keyof ProjectFiles) => named(...OWNERS.flatMap((owner) => owner[kind] ?? []));

const [MANIFEST, LOCKFILE, RUNNER] = [anyOf('manifest'), anyOf('lockfile'), anyOf('runner')];
const [BUILD, BUILD_SCRIPT, TOOL] = [anyOf('build'), anyOf('buildScript'), anyOf('tool')];
/** For people, and what editors and merges leave behind. */
const PROSE = named(
  /[^/]*\.(?:md|mdx|markdown|rst|adoc|png|jpe?g|gif|svg|ico|webp|pdf)|CITATION\.cff/,
  /(?:(?:UN)?LICEN[CS]E|COPYING|NOTICE|AUTHORS|CONTRIBUTORS|CHANGE(?:S|LOG)|HISTORY|README|CODEOWNERS)(?:-[\w-]+)?(?:\.txt)?/,
  /[^/]*\.(?:log|orig|rej|bak|swp|diff)|[^/]*~|\.DS_Store|Thumbs\.db|nohup\.out/,
);
const PROSE_FOLDER =
  /^(?:docs?|documentation|\.(?:github|gitlab|circleci|devcontainer|changeset|husky))\/|(?:^|\/)\.(?:vscode|idea)\//;
const TEST_DATA = /(?:^|\/)(?:tests?|specs?|__tests__|testdata|_*fixtures?_*|_*snapshots?_*)\//;

/** Whether this file makes its folder a project: of any language, or of the one whose files are given. */
export const isManifest = (path: string, of?: ProjectFiles): boolean =>
  MANIFEST.test(path) && (!of?.manifest || named(of.manifest).test(path));

export const isLockfile = (path: string): boolean => LOCKFILE.test(path);
export const isToolSetting = (path: string): boolean => TOOL.test(path);
/** Source that is named as the settings of some tool, known or not. */
export const isConfigScript = (path: string): boolean => /\.config\.[cm]?[jt]s$/.test(path);

/** What a change to this file does to every test in its package, if anything. */
export function packageWideKind(path: string): string | undefined {
  if (TOOL.test(path)) return undefined;
  if (LOCKFILE.test(path)) return 'a lockfile';
  if (RUNNER.test(path)) return "the test runner's configuration";
  const builds = BUILD_SCRIPT.test(path) ? !path.includes('/') : MANIFEST.test(path) || BUILD.test(path);
  return builds ? 'a part of the build' : undefined;
}

/** The folder that such a file speaks for. It ends in `/`, or is empty for the whole repository. */
export const scopeOfWideFile = (path: string): string =>
  path
    .replace(/(?<=^|\/)(?:tests?|ci|\.github)\/(?=[^/]*(?:requirements|constraints))/, '')
    .replace(/(?<=^|\/)(?:(?:requirements[^/]*|(?:gradle|\.mvn)(?:\/wrapper)?|\.config)\/)?[^/]*$/, '');

const TEMPLATE =
  /\.(?:x?html?|jinja2?|j2|njk|twig|erb|ejs|hbs|mustache|liquid|(?:go)?tmpl|gohtml|tpl|ftlh?|jsp|cshtml|razor)$|(?:^|\/)templates\//;

/** A file that is not source, and may still name the code that fills it in. */
export const isTemplate = (path: string): boolean => TEMPLATE.test(path);

/** The keys of such a file name texts for people, though they are often spelled like fields. */
export const isTranslation = (path: string): boolean =>
  /(?:^|\/)(?:messages\w*\.properties$|(?:locales?|i18n|translations)\/)|\.(?:pot?|xlf)$/.test(path);

const DEPLOYMENT = named(
  /(?:docker-)?compose(?:[.-][\w.-]+)?\.ya?ml|(?:Docker|Container)file(?:\.[\w-]+)?|Procfile|(?:fly|netlify)\.toml|skaffold\.yaml/,
  /(?:k8s|kubernetes(?:-manifests)?|kustomize|helm(?:-chart)?)\/.*\.(?:ya?ml|tpl)/,
);

/** It tells how to run the product elsewhere. Only tests that name it, or start a program, can depend on it. */
export const isDeployment = (path: string): boolean =>
  DEPLOYMENT.test(path) && !TEST_DATA.test(path) && !/(?:^|\/)(?:src|lib)\//.test(path);

export const isTestData = (path: string): boolean => TEST_DATA.test(path);

/** A file that is not source, and that no test is likely to read. */
export const isProse = (path: string): boolean =>
  PROSE_FOLDER.test(path) || ((PROSE.test(path) || TOOL.test(path)) && !isTestData(path));

/** Prose for people only: the manual in any format or folder, but no workflow, which runs. */
export const isDocument = (path: string): boolean =>
  (isProse(path) || /\/docs\/[^/]*\.html/.test(path)) && !/\.ya?ml$/.test(path);

const APART = String.raw`(?:^|/)_?(?:docs?|docs_src|examples?|samples?|demos?|scripts?|bench(?:es|marks?)?)/`;
const [APART_FOLDER, IN_APART_FOLDER] = [new RegExp(`${APART}$`, 'i'), new RegExp(APART, 'i')];
/** Below a source root of the JVM, folders are the parts of a package's name, such as `com/example/demo`. */
const withoutPackage = (path: string) =>
  path.replace(/(?<=(?:^|\/)src\/\w+\/(?:java|kotlin|scala|groovy|resources)\/).*/, '');

/** A folder of examples, scripts or benchmarks, which the product and its tests do not load. */
export const isApart = (folder: string): boolean => APART_FOLDER.test(withoutPackage(folder));
export const standsApart = (path: string): boolean => IN_APART_FOLDER.test(withoutPackage(path));

/** The same without scripts, which may be a step of the build. */
export const isShowcase = (path: string): boolean =>
  standsApart(path.replace(/(?:^|\/)scripts?(?=\/)/gi, '/-')) && !isTestData(path);
