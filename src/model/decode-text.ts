import { isUtf8 } from 'node:buffer';

/** As far as git looks for a zero byte before it calls a file text. */
const SNIFFED_BYTES = 8000;

/**
 * A file's text as the index holds it: no byte-order mark, and `\n` line ends. Nothing for a binary file.
 * UTF-16 needs its mark; other bytes that are not UTF-8 are read as Latin-1, which keeps every line and ASCII name.
 */
export function decodeText(bytes: Buffer): string | undefined {
  const text = decode(bytes);
  if (text.slice(0, SNIFFED_BYTES).includes('\0') && !hasStrayZeros(text)) return undefined;
  const unmarked = text.startsWith('\uFEFF') ? text.slice(1) : text;
  if (!unmarked.includes('\r')) return unmarked;
  // To git, and so in a diff's line numbers, a lone \r ends no line. It does here only if the file has no other end.
  return unmarked.replaceAll(unmarked.includes('\n') ? '\r\n' : '\r', '\n');
}

function decode(bytes: Buffer): string {
  const mark = bytes.length < 2 ? 0 : bytes.readUInt16BE();
  if (mark === 0xfffe || mark === 0xfeff) {
    const units = Buffer.from(bytes.subarray(0, bytes.length & ~1));
    return (mark === 0xfeff ? units.swap16() : units).toString('utf16le').toWellFormed();
  }
  if (isUtf8(bytes)) return bytes.toString('utf8');
  return bytes.toString('latin1');
}

/** Source sometimes has a literal zero in a string. A binary file has many, and other control characters too. */
function hasStrayZeros(text: string): boolean {
  const head = text.slice(0, SNIFFED_BYTES);
  let controls = 0;
  for (let at = 0; at < head.length; at++) {
    const code = head.charCodeAt(at);
    if (code < 9 || (code > 13 && code < 32)) controls++;
  }
  return controls * 200 < head.length;
}
