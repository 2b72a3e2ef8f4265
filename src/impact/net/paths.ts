import { posix } from 'node:path';
import { stringsIn } from '../../languages/comments.ts';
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
  const { oldPath = '', newPath } = file;
  if (oldPath === '' || oldPath === newPath) return [];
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
    if (written === undefined) return undefined;
    const beside = posix.join(posix.dirname(path), written);
    const tail = written.replace(/^(?:\.{0,2}\/)+/, '');
    const fits = (other: string) => other === tail || other.endsWith(`/${tail}`);
    const isBeside = beside === oldPath;
    const isMeant = isBeside
      ? !(written === name && newPath !== undefined && fits(newPath)) && !staying().includes(beside)
      : fits(oldPath) && !written.startsWith('./') && !staying().some(fits);
    // Tests and tools make files of common names, such as `config.json`, anywhere.
    if (!isMeant || !(isBeside || tail !== name || /[-_]|[a-z][A-Z]/.test(name))) return undefined;
    const isSure = isBeside || tail !== name || !edits.graph.file(path)?.test;
    return verdictOn(languageOf(path) !== undefined && isSure && needsItsFile(text) && !isIgnored());
  }
  function verdictOn(misfit: boolean) {
    const why = `${misfit ? 'loads' : 'still names'} ${oldPath}, ${fateOf(file)}`;
    return {
      uses: symbolId(oldPath, MODULE),
      why,
      misfit,
      textual: true,
      ...(misfit && { confidence: 'exact' as const }),
    };
  }

  // Frameworks take a template or a resource by its path without the extension.
  const stem = oldPath.replace(/\.[^/]*$/, '');
  function judgeStem({ path, text }: Mention) {
    const endsIn = (whole: string, inner: string) => `/${whole}`.endsWith(`/${inner}`);
    const written = stringsIn(text).find((inner) => /\w\/\w/.test(inner) && endsIn(stem, inner));
    if (written === undefined || languageOf(path) === undefined) return undefined;
    const paths = [
      ...edits.graph.files.map((other) => edits.pathAfter(other.path)),
      ...edits.files.map((other) => other.newPath),
    ];
    const isServed = paths.some((other) => other && endsIn(other.replace(/\.[^/]*$/, ''), written));
    return isServed ? undefined : verdictOn(false);
  }
  const byStem = { text: stem.split('/').slice(-2).join('/'), mostFiles: MOST_FILES, judge: judgeStem };
  return [
    { text: name, mostFiles: MOST_FILES, judge },
    ...(languageOf(oldPath) || !stem.includes('/') ? [] : [byStem]),
  ];
}
