import type { Warning } from '../model/errors.ts';
import { OBJECT_ID } from './refs.ts';

/** Where a read of history ended. Opaque: it is kept with the index and handed to the next read. */
export type HistoryMark = string;

/** Raise it when the same commits would be read differently, so that stored history is read again. */
const VERSION = '1';

const LIMITS = {
  shallow: {
    code: 'shallow_clone',
    message:
      'This is a shallow clone, so co-change and reviewers rest on part of its history. ' +
      'Run "git fetch --unshallow"; in GitHub Actions, check out with fetch-depth: 0.',
  },
  blobs: {
    code: 'partial_history',
    message:
      'This clone lacks the contents of some old files, so a file renamed with edits may have lost its earlier history.',
  },
  trees: {
    code: 'partial_history',
    message:
      'This clone lacks the trees of old commits, so co-change and reviewers cannot tell which files they changed. ' +
      'Clone it again without --filter, or with --filter=blob:none.',
  },
} satisfies Record<string, Warning>;

export type Limit = keyof typeof LIMITS;

export interface Position {
  head: string;
  commits: number;
  /** A hash of all but the commits that decides what is read: `.mailmap`, the shallow boundary, the subfolder. */
  context: string;
  limits: Limit[];
}

export const toMark = ({ head, commits, context, limits }: Position): HistoryMark =>
  [VERSION, head, commits, context, ...limits].join(' ');

export function fromMark(mark: HistoryMark = ''): Position | undefined {
  const [version, head = '', commits, context = '', ...limits] = mark.split(' ');
  if (version !== VERSION || !OBJECT_ID.test(head)) return undefined;
  return { head, commits: Number(commits), context, limits: limits.filter((limit): limit is Limit => limit in LIMITS) };
}

export const warningsOf = (limits: readonly Limit[]): Warning[] => limits.map((limit) => LIMITS[limit]);
