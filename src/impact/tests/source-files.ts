import { isProse, isShowcase } from '../../languages/file-kinds.ts';
import { languageOf } from '../../languages/paths.ts';
import type { Warning } from '../../model/errors.ts';
import type { FileStatus, Graph } from '../../model/graph.ts';
import type { FileReading } from '../change/reading.ts';
import { type FileRule, giveUp } from './effect.ts';

const UNSEEN: Partial<Record<FileStatus, string>> = {
  failed: 'could not be parsed',
  unsupported: 'is in a language that has no parser here',
  vendored: 'is vendored, so it is not parsed',
  minified: 'is minified, so it is not parsed',
  too_large: 'is too large to parse',
};

function blindSpotOf(graph: Graph, file: FileReading): Warning | undefined {
  const { path } = file;
  const status = graph.file(path)?.status;
  if (file.mismatch) {
    const cause = status
      ? `The diff of ${path} fits the indexed text neither before nor after it`
      : `${path} is not in the index`;
    return { code: 'diff_mismatch', message: `${cause}, so the tests of that whole file are selected.` };
  }
  if (status === 'partial' || (file.comparison && file.whole)) {
    return {
      code: 'unparsed_file',
      message: `${path} has syntax errors, so some of its symbols and uses may be missed.`,
    };
  }
  return undefined;
}

/** Source is followed by its symbols, as far as it could be read. */
export const sourceFile: FileRule = ({ graph }, file) => {
  const { path } = file;
  if (!languageOf(path)) return undefined;
  const status = graph.file(path)?.status;
  const unseen = status ? UNSEEN[status] : file.comparison || file.mismatch ? undefined : 'is not parsed';
  const inert = isShowcase(path) || isProse(path);
  if (unseen)
    return inert
      ? undefined
      : giveUp(status === 'unsupported' ? 'unsupported_language' : 'unparsed_file', path, `${path} ${unseen}`);
  const blindSpot = blindSpotOf(graph, file);
  return { blindSpots: blindSpot && [blindSpot], inert };
};
