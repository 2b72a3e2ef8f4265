import { isUtf8 } from 'node:buffer';
import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';

/** As far as git looks for a zero byte before it calls a file text. */
const SNIFFED = 8000;

/** The Encoding Standard's "decode", in which a byte-order mark overrules the label. */
const decode = (bytes: Buffer): string => legacyHookDecode(bytes, isUtf8(bytes) ? 'utf-8' : 'latin1');

/** A file's text as the index holds it: no byte-order mark, and `\n` line ends. Nothing for a binary file. */
export function decodeText(bytes: Buffer): string | undefined {
  const text = decode(bytes);
  const head = text.slice(0, SNIFFED);
  // Source sometimes has a literal zero in a string. A binary file has many, and other control characters too.
  if (head.includes('\0') && head.replace(/[\t-\r -\uffff]+/g, '').length * 200 >= head.length) return undefined;
  // To git, and so in a diff's line numbers, a lone \r ends no line. It does here only if the file has no other end.
  return text.replaceAll(text.includes('\n') ? '\r\n' : '\r', '\n');
}

/** Each line of a diff has the encoding of its own file. One that was saved as UTF-16 has zeros, and one encoding. */
export function decodeDiff(bytes: Buffer): string {
  if (bytes.includes(0)) return decode(bytes);
  const linesBeyondAscii = /(?<![^\n])[^\n\x80-\xff]*[\x80-\xff][^\n]*/g;
  return bytes.toString('latin1').replace(linesBeyondAscii, (line) => decode(Buffer.from(line, 'latin1')));
}
