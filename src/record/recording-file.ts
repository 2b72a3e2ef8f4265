import { gunzipSync } from 'node:zlib';
import { z } from 'zod';
import { decodeText } from '../model/decode-text.ts';
import { AftershockError, messageOf } from '../model/errors.ts';
import { RecordingSchema } from '../model/recording-schema.ts';
import { type Recording, RECORDING_FORMAT, unpackSet } from '../model/recording.ts';

/** Of a file to import, or an upload, once it is unzipped. */
export const MOST_BYTES = 256 * 2 ** 20;

export function unzipped(bytes: Buffer, name: string): Buffer {
  if (bytes[0] !== 0x1f || bytes[1] !== 0x8b) return bytes;
  try {
    return gunzipSync(bytes, { maxOutputLength: MOST_BYTES });
  } catch (cause) {
    if (cause instanceof RangeError) throw new AftershockError('too_large', `${name} is over 256 MB once unzipped.`);
    throw new AftershockError('invalid_request', `${name} cannot be unzipped: ${messageOf(cause)}.`, { cause });
  }
}

export function parseJson(text: string, name: string): unknown {
  try {
    return JSON.parse(text);
  } catch (cause) {
    throw new AftershockError('invalid_request', `${name} is not valid JSON: ${messageOf(cause)}`, { cause });
  }
}

const Versioned = z.object({ format: z.number() });

export function checkRecording(value: unknown, name: string): Recording {
  const refuse = (why: string) =>
    new AftershockError(
      'invalid_request',
      `${name} is not a recording as \`aftershock record --out\` writes it: ${why}.`,
    );
  const format = Versioned.safeParse(value).data?.format;
  if (format !== undefined && format > RECORDING_FORMAT) {
    const message = `${name} has format ${format}, and this release of Aftershock reads up to format ${RECORDING_FORMAT}. Upgrade Aftershock.`;
    throw new AftershockError('invalid_request', message);
  }
  const { data, error } = RecordingSchema.safeParse(value);
  if (!data)
    throw refuse(
      error.issues
        .slice(0, 2)
        .map(({ path, message }) => `${path.join('.')}: ${message}`)
        .join('; '),
    );
  const sets = [
    ...data.runs.map(({ changed }) => changed),
    ...[...data.loads, ...data.tests, ...data.tests.flatMap(({ cases }) => cases)].map(({ ran }) => ran),
  ];
  if (!sets.every((set) => unpackSet(set).every((id) => id < data.keys.length)))
    throw refuse('it names keys that it lacks');
  if (data.tests.some(({ run }) => run >= data.runs.length)) throw refuse('it names runs that it lacks');
  return data;
}

export const readRecording = (bytes: Buffer, name: string): Recording =>
  checkRecording(parseJson(decodeText(unzipped(bytes, name)) ?? '', name), name);
