import { classesIn, featureAmong, JVM } from './classes.ts';
import { folderOf, isWithin, joined, nameOf, nearest, wayTo } from './project.ts';
import { anyOf, type Runner } from './runner.ts';

const SETTINGS = ['settings.gradle', 'settings.gradle.kts'];
const BUILDS = ['build.gradle', 'build.gradle.kts'];

/** What in a build script keeps `--tests` from working, with the reason. */
const OBSTACLES: [RegExp, string][] = [
  [
    /\bprojectDir *=|\bbuildFileName\b|\.name *=(?<!rootProject\.name *=)/,
    'its projects are not named after their folders',
  ],
  [/com\.android\.|plugins\.android|multiplatform/i, 'its test task takes no --tests'],
  [
    /\b(?:in|ex)clude(?:Tags|Categories|Groups|TestsMatching)\b|\bexclude[ (]+['"]\*\*/,
    'a named test that its build script filters out would be an error',
  ],
  [
    /\b(?:finalizedBy|dependsOn)\b.*(?:CoverageVerification|koverVerify)/,
    'a part of the tests would miss its coverage threshold',
  ],
];

export const gradle: Runner = {
  ...JVM,
  name: 'gradle',
  programs: ['gradle', 'gradlew'],
  command: ['gradle', 'test'],
  operands: 'tasks',
  configs: /^(?:settings|build)\.gradle(?:\.kts)?$/,
  suitesIn({ path }, project) {
    if ((nearest(project, path, ...SETTINGS) ?? path) !== path) return [];
    const scripts = project.paths.filter(
      (file) => isWithin(file, path) && [...SETTINGS, ...BUILDS].includes(nameOf(file)),
    );
    const why = OBSTACLES.find(([pattern]) => scripts.some((file) => pattern.test(project.text(file) ?? '')))?.[1];
    return [{ command: project.has(joined(path, 'gradlew')) ? ['./gradlew', 'test'] : undefined, whole: () => why }];
  },
  apart: true,
  anywhere: true,
  valued: anyOf(
    '-[xpIgDP] --exclude-task --project-dir --init-script --gradle-user-home --max-workers --console --warning-mode',
  ),
  unsafe: anyOf('--tests'),
  folderOption: anyOf('-p --project-dir'),
  select({ tests, project, suite, args, operands, fixedOperands }) {
    const other = [...operands, ...fixedOperands].find(
      (task) => !/^(?:test|clean\w*)$/.test(task) || !operands.includes(task),
    );
    if (other !== undefined) return `only the task test can be narrowed, not ${other}`;
    // A filter belongs to one project's task, and is an error where it finds nothing.
    const own = tests.filter((path) => !/(?:^|\/)src\/(?!test\/)\w+Test\//.test(path));
    const byProject = Map.groupBy(own, (path) => nearest(project, folderOf(path), ...BUILDS) ?? suite.folder);
    const ours: string[] = [];
    for (const [folder, paths] of byProject) {
      const stray = paths.find((path) => !isWithin(path, joined(folder, 'src/test')));
      if (stray) return `it is not known which task runs ${stray}`;
      const task = ['', ...wayTo(folder, suite.folder).split('/').filter(Boolean), 'test'].join(':');
      const filters = paths.flatMap((path) => classesIn(path, project)).map((name) => `--tests=*${name}`);
      if (filters.length > 0) ours.push(task, ...filters);
    }
    const at = args.includes('test') ? args.indexOf('test') : args.length;
    return featureAmong(own) ?? (ours.length > 0 ? [args.toSpliced(at, 1, ...ours)] : []);
  },
};
