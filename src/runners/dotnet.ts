import { classesIn, featureAmong } from './classes.ts';
import { folderOf, isWithin, joined, nameOf, type Project, upFrom } from './project.ts';
import { anyOf, type Runner } from './runner.ts';

const PROJECT = /\.(?:cs|fs|vb)proj$/;
const CONFIGS = new RegExp(String.raw`${PROJECT.source}|^Directory\.Build\.props$|^global\.json$`);

/** Microsoft.Testing.Platform leaves filters to each framework, and fails a project in which one finds nothing. */
function usesTestingPlatform(folder: string, project: Project): boolean {
  const bearsOn = (path: string) => isWithin(path, folder) || isWithin(folder, folderOf(path));
  const sign = /\btunit\b|xunit\.v3|Testing\.?Platform|MSTest\.Sdk|<Enable(?:MSTest|NUnit)Runner>\s*true/i;
  return project.paths.some(
    (path) => CONFIGS.test(nameOf(path)) && bearsOn(path) && sign.test(project.text(path) ?? ''),
  );
}

export const dotnet: Runner = {
  name: 'dotnet',
  programs: ['dotnet test'],
  command: ['dotnet', 'test'],
  operands: 'project',
  files: /\.(?:cs|fs|vb|feature)$/,
  readsTests: true,
  configs: CONFIGS,
  suitesIn({ path, names, text }, project) {
    const own = names.filter((name) => PROJECT.test(name)).map(text);
    const inherited = upFrom(path).map((folder) => project.text(joined(folder, 'Directory.Build.props')));
    const sign = /xunit|nunit|mstest|tunit|Microsoft\.NET\.Test\.Sdk|<IsTestProject>true/i;
    return own.length > 0 && sign.test([...own, ...inherited].join('')) ? [{}] : [];
  },
  valued:
    anyOf(`-[acdefloprsv] --(?:arch|configuration|environment|framework|logger|os|output|runtime|settings|verbosity)
    --collect --diag --filter --(?:artifacts|test-adapter)-path --results-directory --blame-\\S+-(?:type|timeout)`),
  unsafe: /^--filter|^[-/]p:Threshold=/i,
  select({ tests, project, folder, atEnd }) {
    if (usesTestingPlatform(folder, project))
      return 'under Microsoft.Testing.Platform each framework has its own filters';
    if (tests.some((path) => /\.(?:fs|vb)$/.test(path)))
      return 'the names of tests in F# and Visual Basic are not read';
    const classes = [...new Set(tests.flatMap((path) => classesIn(path, project)))];
    const filter = classes.map((name) => `FullyQualifiedName~${name}`).join('|');
    return featureAmong(tests) ?? (filter ? [atEnd(['--filter', filter])] : []);
  },
};
