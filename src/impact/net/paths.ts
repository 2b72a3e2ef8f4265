import { posix } from 'node:path';
import { needsItsFile } from '../../languages/mentions.ts';
import { languageOf } from '../../languages/paths.ts';
import { MODULE } from '../../model/graph.ts';
import { symbolId } from '../../model/symbol-id.ts';
import type { Edits } from '../breaks/edits.ts';
import { fateOf } from '../breaks/gone.ts';
import type { FileReading } from '../change/reading.ts';
import type { Mention, Trace } from './trace.ts';

const MOST_FILES = 50;

/** The path of a file that is deleted or moved, where it is written in a string, a script or a setting. */
export function pathTraces(edits: Edits, file: FileReading): Trace[] {
  const { oldPath, newPath } = file;
  if (oldPath === undefined || oldPath === newPath) return [];
  const name = posix.basename(oldPath);
  if (!/\w\.\w|[-_]/.test(name)) return [];
  const isNamesake = (path: string | undefined): path is string => path === name || path?.endsWith(`/${name}`) === true;
  let namesakes: string[] | undefined;
  const staying = () =>
    (namesakes ??= [
      ...edits.graph.files.flatMap(({ path }) => (isNamesake(path) && !edits.file(path) ? path : [])),
      ...edits.files.map((other) => other.newPath).filter(isNamesake),
    ]);
  // A file that is only taken out of version control is still made by something.
  const isIgnored = () => edits.files.some(({ path, lines }) => path.endsWith('ignore') && lines?.added.length);

  function judge({ path, text }: Mention) {
    const written = text.match(/[\w@./-]+/g)?.find(isNamesake);
    if (written === undefined || oldPath === undefined) return undefined;
    const beside = posix.join(posix.dirname(path), written);
    const tail = written.replace(/^(?:\.{0,2}\/)+/, '');
    const fits = (other: string) => other === tail || other.endsWith(`/${tail}`);
    const [isBeside, isBare] = [beside === oldPath, tail === name];
    const isMeant = isBeside
      ? !(written === name && newPath !== undefined && fits(newPath)) && !staying().includes(beside)
      : fits(oldPath) && !written.startsWith('./') && !staying().some(fits);
    if (!isMeant) return undefined;
    const misfit = languageOf(path) !== undefined && (isBeside || !isBare) && needsItsFile(text) && !isIgnored();
    const why = `${misfit ? 'loads' : 'still names'} ${oldPath}, ${fateOf(file)}`;
    return {
      uses: symbolId(oldPath, MODULE),
      why,
      misfit,
      textual: true,
      ...(misfit && { confidence: 'exact' as const }),
    };
  }
  return [{ text: name, mostFiles: MOST_FILES, judge }];
}
