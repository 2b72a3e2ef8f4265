import type { ImpactAnswer } from '../../model/impact.ts';

/**
 * An answer as JSON in UTF-8. Test names are most of a large one, and plain ASCII. In one string with the arrows of the
 * reasons they would take two bytes a character, and four times as long to write.
 */
export function answerBytes({ tests, ...rest }: ImpactAnswer): Buffer {
  const pieces = [`${JSON.stringify(rest).slice(0, -1)},"tests":[`];
  tests.forEach(({ path, names, ...others }, at) => {
    pieces.push(JSON.stringify({ path, names }).slice(0, -1));
    pieces.push(`,${JSON.stringify(others).slice(1)}${at < tests.length - 1 ? ',' : ''}`);
  });
  pieces.push(']}');
  const bytes = Buffer.allocUnsafe(pieces.reduce((sum, piece) => sum + Buffer.byteLength(piece), 0));
  pieces.reduce((at, piece) => at + bytes.write(piece, at), 0);
  return bytes;
}
