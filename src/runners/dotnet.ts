import { classesIn, featureAmong } from './classes.ts';
import { anyOf, type Runner } from './runner.ts';

export const dotnet: Runner = {
  name: 'dotnet',
  programs: ['dotnet test'],
  command: ['dotnet', 'test'],
  files: /\.(?:cs|fs|vb|feature)$/,
  readsTests: true,
  configs: /\.(?:cs|fs|vb)proj$/,
  suitesIn({ names, text }) {
    const projects = names.map((name) => text(name) ?? '').join('');
    if (!/xunit|nunit|mstest|tunit|Microsoft\.NET\.Test\.Sdk|<IsTestProject>true/i.test(projects)) return [];
    const hasOwnFilters = /tunit|xunit\.v3|TestingPlatform/i.test(projects);
    return [
      {
        whole: () =>
          hasOwnFilters ? 'under Microsoft.Testing.Platform each framework has its own filters' : undefined,
      },
    ];
  },
  valued: anyOf(
    '-[acefloprsv] --(?:arch|configuration|environment|framework|logger|output|runtime|settings|verbosity|collect|results-directory)',
  ),
  unsafe: /^--filter|^[-/]p:Threshold=/i,
  select({ tests, project, atEnd }) {
    if (tests.some((path) => /\.(?:fs|vb)$/.test(path)))
      return 'the names of tests in F# and Visual Basic are not read';
    const classes = [...new Set(tests.flatMap((path) => classesIn(path, project)))];
    const filter = classes.map((name) => `FullyQualifiedName~${name}`).join('|');
    return featureAmong(tests) ?? (filter ? [atEnd(['--filter', filter])] : []);
  },
};
