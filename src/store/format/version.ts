import { AftershockError } from '../../model/errors.ts';

/** Raise it when an older release could misread what this one writes, and keep reading the older formats. */
export const FORMAT_VERSION = 1;

export function checkFormat(format: number, what: string): void {
  if (format <= FORMAT_VERSION) return;
  throw new AftershockError(
    'store_too_new',
    `${what} has format ${format}, and this release of Aftershock reads up to format ${FORMAT_VERSION}. Upgrade Aftershock.`,
  );
}

export const damaged = (name: string, detail: string, cause?: unknown): AftershockError =>
  new AftershockError(
    'store_damaged',
    `The index of ${name} is damaged (${detail}). Rebuild it with \`aftershock index --clear\`.`,
    { cause },
  );
