import { MODULE } from '../../model/graph.ts';
import type { Snapshot } from '../../model/repository.ts';
import { symbolId } from '../../model/symbol-id.ts';
import type { FileReading } from '../change/reading.ts';
import { importSurvives } from './gone-names.ts';
import { moduleKey } from './gone.ts';
import type { Edits, Site } from './sites.ts';

/** Their imports name a package or a namespace, which outlives any one file. */
const NOT_BY_FILE = /\.(?:go|java|cs|php)$/;

export const fateOf = ({ newPath }: FileReading): string =>
  newPath === undefined ? 'which is deleted' : `which moved to ${newPath}`;

/** The imports of deleted and moved files, where `known` does not have them already. */
export async function goneFileBreaks(snapshot: Snapshot, edits: Edits, known: readonly Site[]): Promise<Site[]> {
  const { graph } = snapshot;
  const added = new Set(
    edits.files.flatMap(({ oldPath, newPath }) => (newPath && newPath !== oldPath ? moduleKey(newPath) : [])),
  );
  const gone = edits.files.filter(
    ({ oldPath, newPath }) => oldPath !== undefined && oldPath !== newPath && !added.has(moduleKey(oldPath)),
  );
  const told = new Set(known.flatMap(({ from, line, misfit }) => (misfit ? `${from} ${line}` : [])));
  const sites = gone.flatMap((file) => {
    const { oldPath = '' } = file;
    return (NOT_BY_FILE.test(oldPath) ? [] : graph.importersOf(oldPath)).flatMap((record): Site[] => {
      const from = graph.node(symbolId(record.importer, MODULE));
      if (from === undefined || !importSurvives(edits, record)) return [];
      if ([record, ...record.names].some(({ line }) => told.has(`${from} ${line}`))) return [];
      const why = `imports ${oldPath}, ${fateOf(file)}`;
      return [{ from, line: record.line, uses: symbolId(oldPath, MODULE), why, confidence: 'exact', misfit: true }];
    });
  });
  const lost = gone.filter(({ comparison }) => comparison?.lostText !== undefined);
  if (lost.length === 0) return sites;
  const { strandedUses } = await import('./stranded.ts');
  return [...sites, ...(await strandedUses(snapshot, lost))];
}
