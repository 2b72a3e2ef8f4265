import { folderOf } from '../../model/folder-of.ts';
import type { Question } from './evidence.ts';
import { type Entry, type Ledger, type Lists } from '../../history/ledger.ts';
import type { PersonId } from '../../history/people.ts';

/** How many of the latest commits a reason counts: few enough to check with `git log -n`. */
const WINDOW = 50;
const WIDE_WINDOW = 2000;
const MAX_PATHS = 50;
const MAX_REASONS = 3;

/** What history shows of this person, the nearest to the change first. */
export function reasonsFor(ledger: Ledger, { files, callers, author }: Question, person: PersonId): string[] {
  const part = (entries: readonly Entry[] = []) => partIn(entries.slice(0, WINDOW), person);
  const strongest = (keys: readonly string[], lists: Lists<string>) =>
    keys
      .slice(0, MAX_PATHS)
      .map((key) => ({ key, ...part(lists.get(key)) }))
      .filter(({ count }) => count > 0)
      .sort((a, b) => b.count - a.count || (a.key < b.key ? -1 : 1));

  const reasons: string[] = [];
  const [file, ...otherFiles] = strongest(files, ledger.byFile);
  if (file) {
    const others = otherFiles.length > 0 ? `, and worked on ${otherFiles.length} more of the changed files` : '';
    reasons.push(`${file.text} to ${file.key} (latest ${file.date})${others}`);
  }
  const withAuthor = part(author === undefined ? [] : ledger.byAuthor.get(author));
  if (withAuthor.count > 0) reasons.push(`${withAuthor.text} by this author`);
  const [caller] = strongest(callers, ledger.byFile);
  if (caller) reasons.push(`${caller.text} to ${caller.key}, which uses the changed code`);
  const [folder] = file ? [] : strongest([...new Set(files.map(folderOf))], ledger.byFolder);
  if (folder) reasons.push(`${folder.text} in ${folder.key || 'the top folder'} (latest ${folder.date})`);
  const anywhere = part(ledger.entries);
  if (anywhere.count > 0 && reasons.length < 2) reasons.push(`${anywhere.text} in the repository`);
  if (reasons.length > 0) return reasons.slice(0, MAX_REASONS);

  const earlier = partIn(ledger.entries.slice(0, WIDE_WINDOW), person);
  return earlier.count > 0
    ? [`${earlier.text} in the repository (latest ${earlier.date})`]
    : ['worked on this code earlier'];
}

const ROLES = ['wrote', 'co-wrote', 'reviewed', 'merged'] as const;

function roleIn({ author, writers, reviewers, merged }: Entry, person: PersonId): (typeof ROLES)[number] | undefined {
  if (author === person) return 'wrote';
  if (reviewers.includes(person)) return merged ? 'merged' : 'reviewed';
  return writers.includes(person) ? 'co-wrote' : undefined;
}

function partIn(entries: readonly Entry[], person: PersonId) {
  const roles = entries.map((entry) => roleIn(entry, person));
  const counts = ROLES.map((role) => ({ role, count: roles.filter((other) => other === role).length }));
  const did = counts.flatMap(({ role, count }) => (count > 0 ? `${role} ${count}` : [])).join(', ');
  const latest = entries[roles.findIndex(Boolean)];
  return {
    count: roles.filter(Boolean).length,
    text:
      entries.length === 1
        ? `${roles[0]} the last commit`
        : `${did.replace(/, (?=[^,]*$)/, ' and ')} of the last ${entries.length} commits`,
    date: latest && dateOf(latest),
  };
}

const dateOf = ({ commit }: Entry) => new Date(commit.time * 1000).toJSON()?.slice(0, 10) ?? 'an unknown date';
