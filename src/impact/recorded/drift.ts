import { derived } from '../../model/derived.ts';
import type { Recording } from '../../model/recording.ts';
import type { Snapshot } from '../../model/repository.ts';
import { byPath, changesBetween, printFiles } from '../../record/prints.ts';
import { knownIn } from './known.ts';

/** How the indexed code differs from what a recording saw. A file is compared when it is first asked about. */
export const driftOf = derived((snapshot: Snapshot) =>
  derived((recording: Recording) => {
    const recorded = byPath(recording.code);
    const [compared, changes] = [new Set<string>(), new Set<string>()];
    return {
      changedFiles: snapshot.graph.files.filter(
        ({ path, hash, language }) => language && recorded.get(path)?.hash !== hash,
      ).length,

      /** For a `CHANGE` in these files, gives the last run that came before it, or -1 if there was no such change. */
      async in(paths: Iterable<string>): Promise<(change: string) => number> {
        for (const file of await printFiles(snapshot, [...new Set(paths).difference(compared)], recorded)) {
          for (const change of changesBetween(recorded.get(file.path), file)) changes.add(change);
          compared.add(file.path);
        }
        const { changed } = knownIn(recording);
        return (change) => (changes.has(change) ? changed.length : changed.findLastIndex((some) => some.has(change)));
      },
    };
  }),
);
