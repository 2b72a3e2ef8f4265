import { openCatalog } from '../app.ts';
import { AftershockError } from '../model/errors.ts';
import type { Recording } from '../model/recording.ts';
import type { Snapshot } from '../model/repository.ts';
import { counted, inline } from '../present/wording.ts';
import type { Launch } from '../record/launch.ts';
import { merge } from '../record/merge.ts';
import { Recorder } from '../record/recorder.ts';
import { runCommand } from '../runners/run.ts';
import { note } from './print/terminal.ts';
import type { OpenedApp } from './query.ts';

/** The index of the checkout as it is. A shared store may hold another commit, whose lines would not fit a run here. */
export async function codeOf({
  app,
  repo,
  repository,
  root,
}: OpenedApp): Promise<{ snapshot: Snapshot; root: string }> {
  if (root === undefined)
    throw new AftershockError('checkout_required', `Recording takes a checkout of ${repo}. Run this inside one.`);
  if (!app.settings.neo4j) return { snapshot: repository.snapshot, root };
  const local = await openCatalog(
    { ...app.settings, neo4j: undefined, voyage: undefined },
    { role: 'indexer', lifetime: 'command' },
  );
  try {
    const { manifest } = await local.catalog.index({ source: root });
    return { snapshot: (await local.catalog.open(manifest.name)).snapshot, root };
  } finally {
    await local.close();
  }
}

/** A damaged recording must not stand in the way of the one that replaces it. */
export const storedRecording = ({ app, repo }: OpenedApp): Promise<Recording | undefined> =>
  app.recordings.get(repo).catch((error: unknown) => {
    if (error instanceof AftershockError && error.code === 'store_damaged') return undefined;
    throw error;
  });

/** Adds to the stored recording, and says what came of it. */
export async function keep({ app, repo }: OpenedApp, added: Recording): Promise<void> {
  if (added.results.length === 0) {
    return note(
      'warning: No test was recorded. Aftershock records pytest, unittest and Django (Python 3.8 or newer), Vitest, Jest, Mocha, node --test, go test, Maven and Gradle. ' +
        'They must run on this machine, and a tool in between, such as tox, must pass on the environment.',
    );
  }
  await app.recordings.update(repo, (stored) => merge(stored, added));
  const { tests, results } = added;
  note(
    `Recorded ${counted(results.length, 'test file')} of ${repo}${tests.length === 0 ? ': durations and results only' : ''}.`,
  );
  const partial = tests.filter(({ unfinished }) => unfinished.length > 0).map(({ path }) => path);
  if (partial.length === 0) return;
  const some = inline(partial, (path) => path);
  note(`In ${some}, some tests failed, did not run or could not be followed. The graph goes on choosing those.`);
}

/** Records every command that `work` starts, keeps the recording, and gives the status that `work` gives. */
export async function whileRecording(
  query: OpenedApp,
  work: (start: (launch: Launch) => Promise<number>) => Promise<number>,
): Promise<number> {
  const { snapshot, root } = await codeOf(query);
  const recorder = new Recorder(snapshot, root);
  // The terminal stops the tests too. What they had finished is worth keeping.
  const carryOn = () => {};
  process.on('SIGINT', carryOn);
  try {
    const status = await work((plain) => {
      const { argv, ...options } = recorder.watching(plain);
      return runCommand(argv, options);
    }).finally(() => process.off('SIGINT', carryOn));
    await keep(query, await recorder.finish(await storedRecording(query)));
    return status;
  } finally {
    recorder.close();
  }
}
