import { derived } from '../../model/derived.ts';
import { keysIn, type Recording, unpackSet } from '../../model/recording.ts';

export type KnownTest = Recording['tests'][number];

/** A recording, arranged for questions. */
export const knownIn = derived((recording: Recording) => {
  const ids = new Map(recording.keys.map((key, id) => [key, id]));
  function inverted<Holder extends { ran: string }>(holders: readonly Holder[]): (key: string) => Holder[] {
    const byId: Holder[][] = [];
    for (const holder of holders) for (const id of unpackSet(holder.ran)) (byId[id] ??= []).push(holder);
    return (key) => byId[ids.get(key) ?? byId.length] ?? [];
  }
  return {
    tests: new Map(recording.tests.map((test) => [test.path, test])),
    results: new Map(recording.results.map((result) => [result.path, result])),
    /** The test files that executed a symbol, or read a file. */
    usersOf: inverted(recording.tests),
    /** The modules during whose import it ran. */
    loadersOf: inverted(recording.loads),
    /** For each run, the symbols that had changed by the newest. */
    changed: recording.runs.map((run) => new Set(keysIn(recording, run.changed))),
    /** The tests of a file that used any of these keys. */
    casesUsing({ cases }: KnownTest, keys: Iterable<string>): string[] {
      const wanted = new Set([...keys].map((key) => ids.get(key)));
      return cases.filter(({ ran }) => unpackSet(ran).some((id) => wanted.has(id))).map(({ name }) => name);
    },
  };
});

export type Known = ReturnType<typeof knownIn>;
