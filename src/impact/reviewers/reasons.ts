import type { Question } from './evidence.ts';
import { type Entry, folderOf, type Ledger } from './ledger.ts';
import type { PersonId } from './people.ts';

/** How many of the latest commits a reason counts: few enough to check with `git log -n`. */
const WINDOW = 50;
const MAX_PATHS = 50;
const MAX_REASONS = 3;

/** What history shows of this person, the nearest to the change first. */
export function reasonsFor(ledger: Ledger, { files, callers, author }: Question, person: PersonId): string[] {
  const part = (entries: readonly Entry[] = []) => partIn(entries.slice(0, WINDOW), person);
  const strongest = (keys: readonly string[], lists: Map<string, Entry[]>) =>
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

  const last = ledger.entries.find(({ writers, reviewers }) => writers.includes(person) || reviewers.includes(person));
  return last ? [`last worked on the repository on ${dateOf(last)}`] : [];
}

function partIn(entries: readonly Entry[], person: PersonId) {
  const wrote = entries.filter(({ writers }) => writers.includes(person));
  const accepted = entries.filter(({ writers, reviewers }) => reviewers.includes(person) && !writers.includes(person));
  const merged = accepted.filter((entry) => entry.merged).length;
  const counts = Object.entries({ wrote: wrote.length, reviewed: accepted.length - merged, merged }).filter(
    ([, count]) => count > 0,
  );
  const did = counts
    .map(([verb, count]) => `${verb} ${count}`)
    .join(', ')
    .replace(/, (?=[^,]*$)/, ' and ');
  const latest = entries.find((entry) => entry === wrote[0] || entry === accepted[0]);
  return {
    count: wrote.length + accepted.length,
    text: entries.length === 1 ? `${counts[0]?.[0]} the last commit` : `${did} of the last ${entries.length} commits`,
    date: latest && dateOf(latest),
  };
}

const dateOf = ({ commit }: Entry) => new Date(commit.time * 1000).toJSON()?.slice(0, 10) ?? 'an unknown date';
