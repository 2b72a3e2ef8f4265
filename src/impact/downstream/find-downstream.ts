import { AftershockError, type Warning } from '../../model/errors.ts';
import { type Downstream, SelectedTest } from '../../model/impact.ts';
import type { Catalog, Repository } from '../../model/repository.ts';
import { breakOf, type Site } from '../breaks/site.ts';
import { changeOf } from '../change/read-change.ts';
import { type FileReading, namedEdits, type Reading } from '../change/reading.ts';
import { chooseTests } from '../recorded/choose-tests.ts';
import { suggestReviewers } from '../reviewers/suggest.ts';
import { PART_OF_CHANGE } from '../tests/explain.ts';
import { reachByContract } from './by-contract.ts';
import { packageUsers } from './package-users.ts';
import { publishedPartOf, type Reached } from './published.ts';

/** Misfits first, then production before tests. Each place once. */
function inOrder({ snapshot: { graph } }: Repository, sites: readonly Site[]): Site[] {
  const rank = ({ misfit, file }: Site) => (misfit ? 0 : 2) + (graph.file(file)?.test ? 1 : 0);
  const distinct = new Map(sites.map((site) => [`${site.file}:${site.line} ${site.why}`, site]));
  return [...distinct.values()].sort(
    (a, b) => rank(a) - rank(b) || a.file.localeCompare(b.file, 'en') || a.line - b.line,
  );
}

const reworded = (reason: string) => (reason === PART_OF_CHANGE ? 'uses what the change reaches' : reason);

/** The other repository's tests and reviewers are those of a change to the code that is reached. */
async function describe(other: Repository, { sites, users }: Reached): Promise<Downstream> {
  const { graph, manifest } = other.snapshot;
  const edited = (path: string, symbols: FileReading['symbols']): FileReading => {
    return { path, status: 'modified', symbols, nodes: symbols.flatMap(({ node }) => node ?? []), whole: false };
  };
  const files = [...Map.groupBy(namedEdits(graph, [...users]), ({ path }) => path)].map(([path, symbols]) =>
    edited(path, symbols),
  );
  const breaks = inOrder(other, sites);
  const { tests } = await chooseTests(other, files, breaks);
  const broken = breaks.map(({ file, from }) => edited(file, namedEdits(graph, from === undefined ? [] : [from])));
  const reviewers = await suggestReviewers(
    other,
    changeOf({ files: broken.length > 0 ? broken : files, warnings: [] }, {}),
    {},
  );
  return {
    repo: manifest.name,
    commit: manifest.commit ?? null,
    breaks: breaks.map(breakOf),
    tests: tests.map((test) => SelectedTest.parse({ ...test, reasons: test.reasons.map(reworded) })),
    reviewers,
  };
}

/**
 * What a change reaches in the other repositories of a catalog, those that it breaks first. The catalog must hold only
 * what the caller may read: nothing else is opened, named or counted.
 */
export async function findDownstream(
  { snapshot }: Repository,
  reading: Reading,
  catalog: Pick<Catalog, 'list' | 'open'> | undefined,
): Promise<{ downstream: Downstream[]; warnings: Warning[] }> {
  const [downstream, warnings]: [Downstream[], Warning[]] = [[], []];
  const change = publishedPartOf(snapshot, reading.files);
  if (!catalog || change.files.length === 0) return { downstream, warnings };
  for (const { name } of (await catalog.list()).filter((other) => other.name !== snapshot.manifest.name)) {
    try {
      const other = await catalog.open(name, { aside: true });
      const reached: Reached = { sites: [], users: new Set(), warnings };
      reachByContract(change, reading.contracts ?? [], other.snapshot.graph, reached);
      const users = await packageUsers(other.snapshot, snapshot);
      // It brings in the parsers, which most answers do without.
      if (users.languages.size > 0)
        await (await import('./by-package.ts')).reachByPackage(change, other.snapshot, users, reached);
      if (reached.sites.length + reached.users.size > 0) downstream.push(await describe(other, reached));
    } catch (error) {
      if (!(error instanceof AftershockError)) throw error;
      // One that was dropped a moment ago is no longer served.
      if (error.code !== 'unknown_repo')
        warnings.push({
          code: 'downstream_unread',
          message: `${name} could not be checked for uses of the change. ${error.message}`,
        });
    }
  }
  const misfitsIn = ({ breaks }: Downstream) => breaks.filter(({ misfit }) => misfit).length;
  return {
    downstream: downstream.sort((a, b) => misfitsIn(b) - misfitsIn(a) || b.breaks.length - a.breaks.length),
    warnings,
  };
}
