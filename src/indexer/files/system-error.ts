const codeOf = (error: unknown): string => (error instanceof Error && 'code' in error ? String(error.code) : '');

/** The path is gone, or is no longer what it was a moment ago. */
export const isGone = (error: unknown): boolean =>
  ['ENOENT', 'ENOTDIR', 'ELOOP', 'EISDIR', 'ENAMETOOLONG'].includes(codeOf(error));

export const isDenied = (error: unknown): boolean => ['EACCES', 'EPERM', 'EBUSY'].includes(codeOf(error));

export const isOutOfReach = (error: unknown): boolean => isGone(error) || isDenied(error);

export const isOutOfSpace = (error: unknown): boolean => ['ENOSPC', 'EDQUOT', 'EFBIG'].includes(codeOf(error));
