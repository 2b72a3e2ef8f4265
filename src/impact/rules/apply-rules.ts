import { languageOf } from '../../languages/paths.ts';
import { packageWideKind } from '../../languages/file-kinds.ts';
import type { Repository } from '../../model/repository.ts';
import { splitSymbolId } from '../../model/symbol-id.ts';
import { RULES_FILE } from '../../model/rules-file.ts';
import type { Site } from '../breaks/site.ts';
import type { FileReading } from '../change/reading.ts';
import { weighTests } from '../recorded/chances.ts';
import { type Choice, chooseTests } from '../recorded/choose-tests.ts';
import type { ChosenTest } from '../tests/select-tests.ts';
import { FAR } from '../tests/walk/how.ts';
import { isTestFile } from '../tests/walk/test-cases.ts';
import { matching, readRules } from './read-rules.ts';

const pathsOf = ({ path, oldPath = path, newPath = path }: FileReading) => [...new Set([oldPath, newPath])];

/** The tests of a change under the repository's own rules, and its changed files that the rules call sensitive. */
export async function chooseByRules(
  repository: Repository,
  files: readonly FileReading[],
  sites: readonly Site[],
): Promise<Choice & { sensitive: string[] }> {
  const { snapshot } = repository;
  const { sides, faults } = await readRules(snapshot, files);
  if (sides.length === 0 || files.length === 0)
    return { ...(await chooseTests(repository, files, sites)), sensitive: [] };

  const gone = new Set(files.flatMap(({ oldPath, newPath }) => (oldPath === newPath ? [] : (oldPath ?? []))));
  const allTests = snapshot.graph.files.flatMap(({ path }, file) =>
    isTestFile(snapshot.graph, file) && !gone.has(path) ? path : [],
  );
  const idle = new Set<string>();
  const testsIn = (globs: readonly string[]) => {
    const found = allTests.filter(matching(globs));
    if (found.length === 0 && globs.length > 0) idle.add(globs.join(', '));
    return found;
  };
  const ignores = sides.map(({ ignore }) => matching(ignore));
  const isIgnored = (path: string) => ignores.every((isIn) => isIn(path));
  const counted = files.filter((file) => file.path !== RULES_FILE && !pathsOf(file).every(isIgnored));

  const reasons = new Map<string, string>();
  const explained = sides.map(({ affects }) =>
    affects.flatMap(({ paths, tests }) => {
      const isIn = matching(paths);
      const causes = files.filter((file) => pathsOf(file).some(isIn));
      const found = causes.length > 0 ? testsIn(tests) : [];
      for (const path of found) reasons.set(path, `${RULES_FILE} says that ${causes[0]?.path} affects it`);
      return found.length > 0 ? causes : [];
    }),
  );
  for (const path of sides.flatMap(({ alwaysRun }) => testsIn(alwaysRun)))
    if (!reasons.has(path)) reasons.set(path, `${RULES_FILE} says that it always runs`);
  const [fault] = faults;
  for (const path of fault ? allTests : []) if (!reasons.has(path)) reasons.set(path, String(fault));

  // A rule says who reads a data file, so the precautions for unknown readers are not needed. Known readers still count.
  const isData = ({ path }: FileReading) => !languageOf(path) && !packageWideKind(path);
  const data = counted.filter((file) => isData(file) && explained.every((causes) => causes.includes(file)));
  const ownSites = sites.filter(({ uses }) => !isIgnored(splitSymbolId(uses).path || uses));
  const choice = await chooseTests(
    repository,
    counted.filter((file) => !data.includes(file)),
    ownSites,
  );
  const readers =
    data.length > 0
      ? (await chooseTests(repository, data, [])).tests.filter(({ evidence }) => evidence !== 'fallback')
      : [];
  const ruled = [...reasons].map(([path, reason]): ChosenTest => ({
    path,
    names: [],
    reasons: [reason],
    evidence: 'rule',
    distance: FAR,
  }));
  const recording = choice.recording && (await repository.recording?.());
  const chosen = new Map(choice.tests.map((test) => [test.path, test]));
  for (const test of [...readers, ...weighTests(snapshot, files, ruled, recording)]) {
    const known = chosen.get(test.path);
    // A cut by confidence or time must see that the team asked for it.
    chosen.set(
      test.path,
      known
        ? {
            ...known,
            ...(test.evidence === 'rule' && { evidence: 'rule', reasons: [...known.reasons, ...test.reasons] }),
          }
        : test,
    );
  }
  const isSensitive = sides.map(({ sensitive }) => matching(sensitive));
  return {
    ...choice,
    tests: [...chosen.values()].sort((a, b) => b.probability - a.probability),
    recording: choice.recording && {
      ...choice.recording,
      leftOut: choice.recording.leftOut.filter((path) => !chosen.has(path)),
    },
    runAll: choice.runAll || fault !== undefined,
    blindSpots: [
      ...choice.blindSpots,
      ...faults.map((cause) => ({ code: 'invalid_rules', message: `${cause}, so every test is selected.` })),
    ],
    notes: [
      ...choice.notes,
      ...[...idle].map((globs) => ({ code: 'idle_rule', message: `No test matches ${globs} in ${RULES_FILE}.` })),
    ],
    sensitive: [...new Set(files.flatMap(pathsOf))].filter((path) => isSensitive.some((isIn) => isIn(path))),
  };
}
