import { hash } from 'node:crypto';
import { closeSync, constants, fstatSync, openSync, readSync } from 'node:fs';
import { dialectOf, languageOf, testRoleOf } from '../../languages/paths.ts';
import { decodeText } from '../../model/decode-text.ts';
import { type Facts, type FactsSummary, surfaceOf } from '../../model/facts.ts';
import type { FileRecord, FileStatus } from '../../model/graph.ts';
import { termsOf } from '../../model/terms.ts';
import type { TopicValues } from '../../model/topics.ts';
import { isMinified, isVendored, MAX_FILE_BYTES } from './classify.ts';
import { isOwnFault, reportFault } from './own-fault.ts';
import { isDenied, isGone } from './system-error.ts';

export interface FileToRead {
  path: string;
  size: number;
  /** The record that the index holds for this path. */
  known?: FileRecord;
}

/** All that one file says by itself. The bulky parts are flat, so that they cross threads cheaply. */
export interface FileContent {
  record: FileRecord;
  /** UTF-8, which keeps it off the JavaScript heap until it is stored. */
  text: Uint8Array<ArrayBuffer>;
  terms: Uint32Array;
  parsed?: { summary: FactsSummary; facts: string; surface: string };
  /** Of a file that is not parsed. Those of the others are among their facts. */
  topics?: TopicValues;
}

/** `same`: as `known` has it. `nothing`: binary, or gone since the scan. */
export type ReadResult = FileContent | 'same' | 'nothing';

const SNIFFED_BYTES = 8000;
const MOST_SCANNED_BYTES = 16 * MAX_FILE_BYTES;
const encoder = new TextEncoder();

export async function readFile(root: string, { path, known }: FileToRead): Promise<ReadResult> {
  const found = readText(`${root}/${path}`);
  if (!found) return 'nothing';
  const { text, unkept } = found;
  const bytes = encoder.encode(text);
  const digest = hash('sha256', unkept ?? bytes, 'base64url').slice(0, 24);
  if (known?.hash === digest && text !== '') return 'same';
  const { status, facts, topics } = await analyse(path, unkept ?? text, found.status);
  if (known?.hash === digest && known.status === status) return 'same';
  const parsed = facts && {
    summary: summaryOf(facts),
    facts: JSON.stringify(facts),
    surface: JSON.stringify(surfaceOf(facts)),
  };
  return { record: recordOf(path, text, digest, status), text: bytes, terms: termsOf(path, text), parsed, topics };
}

const summaryOf = ({ surface, provides }: Facts): FactsSummary => ({ surface, provides });

export function recordOf(path: string, text: string, digest: string, status: FileStatus): FileRecord {
  const language = languageOf(path);
  const test = isVendored(path) ? undefined : testRoleOf(path);
  return { path, hash: digest, lines: countLines(text), ...(language && { language }), status, ...(test && { test }) };
}

/** `unkept` is the text of a source file that is too large to store. It still takes part by the names in it. */
export function readText(file: string): { text: string; status?: FileStatus; unkept?: string } | undefined {
  let descriptor: number | undefined;
  try {
    // Since the scan it may have become a link, or a pipe that would never open.
    descriptor = openSync(file, constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK);
    const stats = fstatSync(descriptor);
    if (!stats.isFile()) return undefined;
    const tooLarge = stats.size > MAX_FILE_BYTES;
    const sniffed = tooLarge && (stats.size > MOST_SCANNED_BYTES || !languageOf(file));
    const bytes = Buffer.allocUnsafe(sniffed ? SNIFFED_BYTES : stats.size);
    let length = 0;
    for (let count = -1; count !== 0 && length < bytes.length; length += count) {
      count = readSync(descriptor, bytes, length, bytes.length - length, length);
    }
    const text = decodeText(bytes.subarray(0, length));
    if (text === undefined) return undefined;
    return tooLarge ? { text: '', status: 'too_large', unkept: sniffed ? undefined : text } : { text };
  } catch (error) {
    if (isGone(error)) return undefined;
    if (isDenied(error)) return { text: '', status: 'failed' };
    throw error;
  } finally {
    if (descriptor !== undefined) closeSync(descriptor);
  }
}

function reasonNotToParse(path: string, text: string): FileStatus | undefined {
  if (!languageOf(path)) return 'text';
  if (isVendored(path)) return 'vendored';
  if (isMinified(path, text.length, countLines(text))) return 'minified';
  return dialectOf(path) ? undefined : 'unsupported';
}

let extractor: typeof import('../../extract/extract-facts.ts') | undefined;

/** All that a text says. `unread` is the status of a file whose text could not be had. */
export async function analyse(
  path: string,
  text: string,
  unread?: FileStatus,
): Promise<{ status: FileStatus; facts?: Facts; topics?: TopicValues }> {
  extractor ??= await import('../../extract/extract-facts.ts');
  try {
    const status = unread ?? reasonNotToParse(path, text);
    if (status) return { status, topics: extractor.readTopics(path, text, status) };
    const facts = await extractor.extractFacts(path, text);
    if (facts.failure) reportFault(path, facts.failure);
    return { status: facts.status, facts };
  } catch (error) {
    if (!isOwnFault(error, path)) throw error;
    return { status: 'failed' };
  }
}

function countLines(text: string): number {
  let lines = text === '' || text.endsWith('\n') ? 0 : 1;
  for (let at = text.indexOf('\n'); at >= 0; at = text.indexOf('\n', at + 1)) lines++;
  return lines;
}
