import { isUtf8 } from 'node:buffer';

function decodeLine(latin1: string): string {
  if (!/[\x80-\xff]/.test(latin1)) return latin1;
  const bytes = Buffer.from(latin1, 'latin1');
  return isUtf8(bytes) ? bytes.toString() : latin1;
}

/** The text of a diff. It can span files in different encodings, and Windows PowerShell saves one as UTF-16. */
export function decodeDiff(bytes: Buffer): string {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return new TextDecoder('utf-16le').decode(bytes);
  if (isUtf8(bytes)) return new TextDecoder().decode(bytes);
  return bytes.toString('latin1').replace(/[^\n]+/g, decodeLine);
}
