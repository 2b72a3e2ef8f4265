import type { RecordingUsed } from '../../model/impact.ts';
import { counted } from '../wording.ts';

/** Says that a recording chose the tests, and how old it is. */
export function recordingNote({ recordedAt, commitsAgo, leftOut }: RecordingUsed): string {
  const age = commitsAgo ? `, ${counted(commitsAgo, 'commit')} ago` : '';
  const saved = leftOut.length > 0 ? `, which ruled out ${counted(leftOut.length, 'test file')}` : '';
  return `Chosen with a recording of ${recordedAt.slice(0, 10)}${age}${saved}.`;
}
