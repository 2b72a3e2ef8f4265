import {
  collecting,
  importsTestFrom,
  installed,
  JAVASCRIPT,
  lenient,
  SCRIPT_NAMES_PATHS,
  uses,
  wholeIf,
} from './javascript.ts';
import { type Literal, literalsIn } from './literals.ts';
import { globsIn } from './patterns.ts';
import { isWithin, joined } from './project.ts';
import { anyOf, type Runner, type Settings } from './runner.ts';

const USUAL = /^vite(?:st)?\.config\.\w+$/;

function settingsOf(folder: string, literals: ReadonlyMap<string, Literal>, hasProjects: boolean): Settings {
  const get = (key: string) => literals.get(`test.${key}`);
  const base = get('dir') ?? get('root') ?? literals.get('root');
  const root = joined(folder, (base?.complete && base.strings[0]) || '');
  const pattern = get('include') ?? get('projects.test.include');
  const globs = [get('include'), get('projects.test.include')].flatMap((literal) => literal?.strings ?? []);
  const partial = hasProjects || get('projects') !== undefined || [pattern, base].some((at) => at?.complete === false);
  const verdict = collecting(pattern && globsIn(root, globs), globsIn(root, get('exclude')?.strings ?? []), partial);
  // A source file with tests inside it stays production code, and is run if it is named.
  const inSource = globsIn(root, get('includeSource')?.strings ?? []);
  return {
    collects: (path) => verdict(path) || (inSource(path) ? undefined : verdict(path)),
    outward: globs.some((glob) => !isWithin(joined(root, glob), folder)),
    whole: wholeIf(pattern, get('coverage.thresholds') !== undefined, get('coverage.enabled')?.names[0] === 'true'),
    filters: true,
  };
}

export const vitest: Runner = {
  ...JAVASCRIPT,
  name: 'vitest',
  programs: ['vitest run', 'vitest'],
  command: ['npx', 'vitest', 'run'],
  sign: new RegExp(String.raw`${importsTestFrom('vitest').source}|\bimport\.meta\.vitest\b`, 'm'),
  configs:
    /^(?:package\.json|vite\.config\.[cm]?[jt]s|vitest(?:[.-][\w-]+)*\.(?:config|workspace)(?:\.[\w-]+)*\.[cm]?[jt]s)$/,
  suitesIn(folder, project) {
    const command = installed(project, folder, 'vitest', 'run');
    const hasProjects = folder.names.some((name) => name.startsWith('vitest.workspace.'));
    const hasOwn = folder.names.some((name) => /^vitest\.config\.\w+$/.test(name));
    const suites = folder.names.flatMap((name): Settings[] => {
      if (!name.includes('.config.')) return [];
      const literals = literalsIn(folder.text(name));
      if (name.startsWith('vite.') && (hasOwn || !literals.has('test'))) return [];
      return [
        { ...settingsOf(folder.path, literals, hasProjects), config: USUAL.test(name) ? undefined : name, command },
      ];
    });
    const isPlain = suites.every(({ config }) => config) && uses(folder, 'vitest', /\bvitest\b/);
    return isPlain ? [{ command, filters: hasProjects }, ...suites] : suites;
  },
  valued: anyOf(`-[ctu] --config --testNamePattern --silent --reporter --outputFile\\S* --project --mode --environment
    --pool --shard --bail --retry --m..Workers --\\w+Timeout --exclude --update --browser --coverage\\.\\S+`),
  unsafe: anyOf(String.raw`related bench list --changed --coverage\.thresholds\S*`),
  overrules: anyOf('-r --root --dir --workspace'),
  configOption: anyOf('-c --config'),
  select(job) {
    if (job.fixedOperands.some((word) => word !== 'run' && word !== 'watch')) return SCRIPT_NAMES_PATHS;
    const flags = lenient(job, '--passWithNoTests');
    return [flags.length > 0 ? job.atEnd([...flags, ...job.paths]) : job.asOperands(job.paths)];
  },
};
