import { readFile, stat } from 'node:fs/promises';
import { decodeText } from '../../model/decode-text.ts';
import { AftershockError, messageOf, type Warning } from '../../model/errors.ts';
import type { Recording } from '../../model/recording.ts';
import type { Snapshot } from '../../model/repository.ts';
import { buildRecording, caseNamed } from '../build.ts';
import { merge } from '../merge.ts';
import { placesIn } from '../places.ts';
import { MOST_BYTES, readRecording, unzipped } from '../recording-file.ts';
import type { Trace, TraceLine } from '../trace.ts';
import { type ImportContext, testFileFinder } from './test-files.ts';

export function importContext(snapshot: Snapshot, root: string): ImportContext {
  const places = placesIn(snapshot.graph, root);
  const textOf = async (path: string) => (await snapshot.texts([path])).get(path);
  const namesCase = (path: string, name: string) => caseNamed(snapshot.graph.testCasesIn(path), name).length > 0;
  return { places, namesCase, testFile: testFileFinder(snapshot.graph, places), textOf, strangers: new Set() };
}

export const traceOf = (id: string, lines: TraceLine[]): Trace => ({
  id,
  lines: [{ is: 'start', at: 0 }, { is: 'end', at: 0 }, ...lines],
});

async function readOne(file: string, context: ImportContext): Promise<Recording | TraceLine[]> {
  if ((await stat(file)).size > MOST_BYTES)
    throw new AftershockError('too_large', `${file} is over 256 MB. Import it in parts.`);
  const bytes = unzipped(await readFile(file), file);
  if (bytes.toString('latin1', 0, 15) === 'SQLite format 3')
    return (await import('./coverage-py.ts')).readCoveragePy(file, context);
  const text = decodeText(bytes)?.trimStart() ?? '';
  if (text.startsWith('{')) return readRecording(bytes, file);
  if (/<testsuites?[\s>/]/.test(text)) return (await import('./junit.ts')).readJunit(text, context);
  if (/^SF:/m.test(text)) return (await import('./lcov.ts')).readLcov(text, context);
  throw new Error('it is not a recording, a .coverage file of coverage.py, LCOV or JUnit XML');
}

/** Reads recordings, and other tools' reports of the code that `snapshot` holds. One bad file refuses them all. */
export async function importFiles(files: readonly string[], snapshot: Snapshot, root: string, earlier?: Recording) {
  const context = importContext(snapshot, root);
  const [recordings, traces]: [Recording[], Trace[]] = [[], []];
  for (const file of new Set(files)) {
    const read = await readOne(file, context).catch((cause: unknown) => {
      if (cause instanceof AftershockError) throw cause;
      throw new AftershockError('invalid_request', `Cannot import ${file}: ${messageOf(cause).split('\n')[0]}.`, {
        cause,
      });
    });
    if (Array.isArray(read)) traces.push(traceOf(file, read));
    else recordings.push(read);
  }
  const [stranger] = context.strangers;
  const unknown = `${context.strangers.size} of the tests, such as "${stranger}", are in no test file of ${snapshot.manifest.name}`;
  const recording = recordings.reduce(merge, await buildRecording(snapshot, root, traces, earlier));
  if (recording.results.length === 0)
    throw new AftershockError(
      'invalid_request',
      `Nothing was imported: ${stranger ? unknown : 'the files tell of no test that ran'}.`,
    );
  const warnings: Warning[] = stranger ? [{ code: 'unknown_tests', message: `${unknown}, and were left out.` }] : [];
  return { recording, warnings };
}
