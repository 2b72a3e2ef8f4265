import type { Change } from '../../impact/change/change.ts';
import type { Repository, Snapshot } from '../../model/repository.ts';
import { changeFor, diffRequest } from '../ask.ts';
import { type Case, shuffled } from '../case.ts';
import { withCommits } from '../leave-out.ts';

export interface Variant {
  snapshot: Snapshot;
  change: Change;
}

/** Lengths that a history is cut to, to stand for a young repository. */
const YOUNG = [0, 3, 15, 60];

/**
 * The ways in which a case is asked for the fitting. Each is asked by its seed's path, and by its diff and title.
 * In turn, it is also asked in one of the other ways that users ask.
 */
export async function variantsOf(root: string, repository: Repository, item: Case, turn: number): Promise<Variant[]> {
  const { snapshot } = repository;
  const both = async (files: string[]): Promise<[Change, Change]> => [
    await changeFor(repository, { files }),
    await changeFor(repository, await diffRequest(root, item.sha, files)),
  ];
  const asked = (changes: Change[], on = snapshot) => changes.map((change) => ({ snapshot: on, change }));
  const [byPath, byDiff] = await both([item.seed]);
  const usual = asked([byPath, byDiff]);
  if (snapshot.graph.file(item.seed)?.language === undefined) return usual;

  const others = shuffled(item.expected, item.sha, String);
  const round = Math.floor(turn / 6);
  switch (turn % 6) {
    case 0:
      return [
        ...usual,
        ...asked([
          { ...byPath, title: byDiff.title },
          { ...byDiff, title: undefined },
        ]),
      ];
    case 1:
      return [...usual, ...asked([{ files: byDiff.files.map((file) => ({ ...file, lines: undefined })) }])];
    case 2:
      return [...usual, ...asked(await both(others.slice(0, 1)))];
    case 3:
      return [
        ...usual,
        ...asked([byPath, byDiff], withCommits(snapshot, snapshot.commits.slice(0, YOUNG[round % YOUNG.length]))),
      ];
    default:
      // From two files to all of them, since a change of several files may well be complete.
      return [...usual, ...asked(await both([item.seed, ...others.slice(0, 1 + (round % others.length))]))];
  }
}
