const anyOf = (...names: string[]) => new RegExp(`(?:^|/)(?:${names.join('|')})$`, 'i');

const LOCKFILE = anyOf(
  String.raw`[^/]*\.lock(?:b|file)?`,
  String.raw`[^/]*[-.]lock\.(?:json|ya?ml|toml)`,
  String.raw`npm-shrinkwrap\.json|go\.(?:work\.)?sum`,
);
const BUILD = anyOf(
  String.raw`package\.json|pnpm-workspace\.yaml|[jt]sconfig[^/]*\.json|deno\.jsonc?|\.(?:npm|nvm|swc|babel|yarn)rc[^/]*`,
  String.raw`(?:babel|webpack|rollup|vite|esbuild|tsup|svelte|next|nuxt)\.config\.[^/]*`,
  String.raw`pyproject\.toml|setup\.cfg|Pipfile|environment\.ya?ml|\.(?:python|node|ruby)-version|\.tool-versions`,
  String.raw`[^/]*(?:requirements|constraints)[^/]*\.(?:txt|in)|requirements[^/]*/[^/]*\.(?:txt|in)`,
  String.raw`go\.(?:mod|work)|Cargo\.toml|rust-toolchain[^/]*|Gemfile|[^/]*\.gemspec|Rakefile|composer\.json|global\.json`,
  String.raw`pom\.xml|[^/]*\.gradle(?:\.kts)?|gradle\.properties|[^/]*\.versions\.toml|[^/]*\.(?:csproj|sln|props|targets)`,
  String.raw`(?:GNU)?Makefile(?:\.\w+)?|CMakeLists\.txt|[^/]*\.cmake|meson\.build|configure\.ac|BUILD\.bazel|MODULE\.bazel`,
);
/** Only at the root: elsewhere these may be ordinary modules. */
const BUILD_SCRIPT = anyOf(String.raw`setup\.py|noxfile\.py|build\.rs`);
const RUNNER = anyOf(
  String.raw`\.?pytest\.(?:ini|toml)|tox\.ini|\.mocharc[^/]*|\.taprc|\.rspec|phpunit\.xml(?:\.dist)?|[^/]*\.runsettings`,
  String.raw`(?:vitest|jest|playwright|cypress|karma|ava)\.(?:config|conf|workspace)\.[^/]*|\.env\.test[^/]*`,
);
/** For people, for tools that no test runs under, and what editors and merges leave behind. */
const PROSE = anyOf(
  String.raw`[^/]*\.(?:md|mdx|markdown|rst|adoc|png|jpe?g|gif|svg|ico|webp|pdf)`,
  String.raw`(?:(?:UN)?LICEN[CS]E|COPYING|NOTICE|AUTHORS|CONTRIBUTORS|CHANGE(?:S|LOG)|HISTORY|README|CODEOWNERS)(?:-[\w-]+)?(?:\.txt)?|CITATION\.cff`,
  String.raw`\.(?:git[\w-]*|mailmap|editorconfig|\w*ignore|prettierrc|eslintrc|pre-commit-config|readthedocs|travis|flake8)[^/]*`,
  String.raw`[^/]*\.(?:log|orig|rej|bak|swp|diff)|[^/]*~|\.DS_Store|Thumbs\.db|nohup\.out`,
  String.raw`\.?(?:phpstan|psalm|php-cs-fixer|rubocop|appveyor|clang-format|clang-tidy|rustfmt|clippy|ruff|markdownlint|nvim)(?:[-_]\w+)?(?:\.dist)?(?:\.(?:neon|xml|ya?ml|toml|jsonc?|lua))?(?:\.dist)?`,
  String.raw`(?:mkdocs|codecov|renovate|biome|\.?golangci|\.goreleaser)\.\w+`,
);
const PROSE_FOLDER =
  /^(?:docs?|documentation|\.(?:github|gitlab|circleci|devcontainer|changeset|husky))\/|(?:^|\/)\.(?:vscode|idea)\//;
const TEST_DATA = /(?:^|\/)(?:tests?|specs?|__tests__|testdata|_*fixtures?_*|_*snapshots?_*)\//;

/** What a change to this file does to every test in its package, if anything. */
export function packageWideKind(path: string): string | undefined {
  if (LOCKFILE.test(path)) return 'a lockfile';
  if (RUNNER.test(path)) return "the test runner's configuration";
  const script = BUILD_SCRIPT.test(path) && !path.includes('/');
  return script || BUILD.test(path) ? 'a part of the build' : undefined;
}

export const isTestData = (path: string): boolean => TEST_DATA.test(path);

/** A file that is not source, and that no test is likely to read. */
export const isProse = (path: string): boolean => PROSE_FOLDER.test(path) || (PROSE.test(path) && !isTestData(path));

const APART = String.raw`(?:^|/)_?(?:docs?|docs_src|examples?|samples?|demos?|scripts?|bench(?:es|marks?)?)/`;
const [APART_FOLDER, IN_APART_FOLDER] = [new RegExp(`${APART}$`, 'i'), new RegExp(APART, 'i')];

/** A folder of examples, scripts or benchmarks, which the product and its tests do not load. */
export const isApart = (folder: string): boolean => APART_FOLDER.test(folder);
export const standsApart = (path: string): boolean => IN_APART_FOLDER.test(path);

/** The same without scripts, which may be a step of the build. */
export const isShowcase = (path: string): boolean =>
  standsApart(path.replace(/(?:^|\/)scripts?(?=\/)/gi, '/-')) && !isTestData(path);
