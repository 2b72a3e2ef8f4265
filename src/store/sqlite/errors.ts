import { AftershockError, messageOf } from '../../model/errors.ts';
import { damaged } from '../format/version.ts';

// https://www.sqlite.org/rescode.html
const CODES = { busy: 5, io: 10, corrupt: 11, full: 13, notADatabase: 26 };

const resultCode = (error: unknown): number | undefined =>
  error instanceof Error && 'errcode' in error && typeof error.errcode === 'number' ? error.errcode & 0xff : undefined;

const systemCode = (error: unknown): unknown =>
  error instanceof Error && 'syscall' in error && 'code' in error ? error.code : undefined;

export const isBusy = (error: unknown): boolean => resultCode(error) === CODES.busy;
export const isIoFailure = (error: unknown): boolean => resultCode(error) === CODES.io;
export const isDamage = (error: unknown): boolean =>
  resultCode(error) === CODES.corrupt ||
  resultCode(error) === CODES.notADatabase ||
  (error instanceof AftershockError && error.code === 'store_damaged');

/** Says what a failure of SQLite or of the file system means for the user. Other errors pass unchanged. */
export function explain(error: unknown, name: string, file: string): unknown {
  const code = resultCode(error) ?? systemCode(error);
  if (code === undefined) return error;
  if (isDamage(error)) return damaged(name, `${file}: ${messageOf(error)}`, error);
  if (code === CODES.full || code === CODES.io || code === 'ENOSPC' || code === 'EDQUOT') {
    return new AftershockError(
      'disk_full',
      `Cannot write ${file} (${messageOf(error)}): the disk is full or failing. What was stored before is unchanged. Free some space, or set AFTERSHOCK_HOME to another disk.`,
      { cause: error },
    );
  }
  return new AftershockError(
    'store_unavailable',
    `Cannot use ${file}: ${messageOf(error)}. Check its permissions, or set AFTERSHOCK_HOME to another folder.`,
    { cause: error },
  );
}
