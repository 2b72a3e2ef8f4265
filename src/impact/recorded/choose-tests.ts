import { AftershockError, type Warning } from '../../model/errors.ts';
import type { RecordingUsed } from '../../model/impact.ts';
import type { Recording } from '../../model/recording.ts';
import type { Repository, Snapshot } from '../../model/repository.ts';
import { at } from '../../model/sure.ts';
import type { Site } from '../breaks/site.ts';
import type { FileReading } from '../change/reading.ts';
import { type Selection, selectTests } from '../tests/select-tests.ts';
import { type WeighedTest, weighTests } from './chances.ts';
import { driftOf } from './drift.ts';
import { joinRecording } from './join.ts';

export interface Choice extends Selection {
  tests: WeighedTest[];
  recording?: RecordingUsed;
  /** They do not raise the risk, as blind spots do. */
  notes: Warning[];
}

function describe(snapshot: Snapshot, recording: Recording, leftOut: string[]): RecordingUsed {
  const tests = recording.tests.filter(({ path }) => snapshot.graph.file(path));
  const oldest = at(
    recording.runs,
    tests.reduce((first, { run }) => Math.min(first, run), recording.runs.length - 1),
  );
  const commitsAgo = snapshot.commits.findIndex(({ sha }) => sha === oldest.commit);
  return {
    recordedAt: oldest.at,
    commit: oldest.commit,
    commitsAgo: commitsAgo < 0 ? null : commitsAgo,
    testFiles: tests.length,
    changedSince: driftOf(snapshot)(recording).changedFiles,
    leftOut,
  };
}

/** The tests that a change needs, by all the evidence there is, each with its chance of failing. */
export async function chooseTests(
  repository: Repository,
  files: readonly FileReading[],
  sites: readonly Site[],
): Promise<Choice> {
  const { snapshot } = repository;
  const notes: Warning[] = [];
  const recording = await repository.recording?.().catch((error: unknown) => {
    if (!(error instanceof AftershockError) || !['store_damaged', 'store_too_new'].includes(error.code)) throw error;
    notes.push({ code: 'recording_unused', message: `${error.message} The tests were chosen without it.` });
    return undefined;
  });
  if (!recording || recording.tests.length === 0) {
    const selection = await selectTests(snapshot, files, sites);
    return { ...selection, tests: weighTests(snapshot, files, selection.tests, recording), notes };
  }
  const { leftOut, drifted, ...selection } = await joinRecording(snapshot, recording, files, sites);
  const tests = weighTests(snapshot, files, selection.tests, recording, drifted);
  return { ...selection, tests, recording: describe(snapshot, recording, leftOut), notes };
}
