import { derived } from '../../model/derived.ts';
import type { Reviewer } from '../../model/impact.ts';
import type { Repository } from '../../model/repository.ts';
import { sure } from '../../model/sure.ts';
import type { Change } from '../change/change.ts';
import { isBot } from '../../history/bots.ts';
import { isGone, knowsEnough, preferring } from './evidence.ts';
import { buildLedger } from '../../history/ledger.ts';
import { type Ownership, ownersOf } from './owners.ts';
import type { PersonId } from '../../history/people.ts';
import { rankPeople } from './rank.ts';
import { reasonsFor } from './reasons.ts';
import type { Graph } from '../../model/graph.ts';
import { visitCallers } from '../graph/callers.ts';

export interface ReviewerOptions {
  /** CODEOWNERS is taken from this ref. Default: from the index. */
  base?: string;
  limit?: number;
}

const DEFAULT_LIMIT = 5;
// Added to a person's share from history, which is at most 1. Chosen, not fitted: a rule written for these files
// outranks history, and a rule for everything only tips it.
const OWNS_THESE = 1;
const OWNS_EVERYTHING = 0.1;
const CATCH_ALL = /^(?:\*|\/?\*\*(?:\/\*)?|\/)$/;

interface Standing {
  score: number;
  owns?: Ownership;
}

const ledgerOf = derived(buildLedger);

/** Who should review the change, best first. */
export async function suggestReviewers(
  repository: Repository,
  change: Change,
  { base, limit = DEFAULT_LIMIT }: ReviewerOptions = {},
): Promise<Reviewer[]> {
  if (change.files.length === 0) return [];
  const ledger = ledgerOf(repository.snapshot.commits);
  const { people } = ledger;
  const files = [...new Set(change.files.map(({ path }) => path))].sort();
  const author = change.author === undefined ? undefined : people.find(change.author);
  const question = { files, callers: usingFiles(repository.snapshot.graph, change), author };

  // An owner whom history does not know, such as a team, goes by the text in CODEOWNERS.
  const standings = new Map<PersonId | string, Standing>(
    rankPeople(ledger, question).map(({ person, share }) => [person, { score: share }]),
  );
  for (const owns of await ownersOf(repository, files, base)) {
    const person = owns.owner.includes('/') ? undefined : people.find(owns.owner);
    const excluded =
      person === undefined
        ? isAuthor(owns.owner, change.author) || (!owns.owner.includes('/') && isBot({ name: owns.owner, email: '' }))
        : person === author || people.all[person]?.bot;
    if (excluded) continue;
    const standing = standings.get(person ?? owns.owner);
    const claim = owns.files.reduce(
      (sum, { pattern }) => sum + (CATCH_ALL.test(pattern) ? OWNS_EVERYTHING : OWNS_THESE),
      0,
    );
    if (!standing?.owns)
      standings.set(person ?? owns.owner, { score: (standing?.score ?? 0) + claim / files.length, owns });
  }

  const everyone = [...standings].sort(([, a], [, b]) => b.score - a.score);
  const nameOf = (who: PersonId | string) => (typeof who === 'string' ? who : sure(people.all[who]).name).toLowerCase();
  const known = everyone.filter(([who, { owns }]) => owns || typeof who === 'string' || knowsEnough(ledger, who));
  const active = preferring(known, ([who]) => typeof who === 'string' || !isGone(ledger, who));
  // Two signatures with one first name are kept apart in history, but a reader could not tell them apart.
  const distinct = active.filter(([who], at) => active.findIndex(([other]) => nameOf(other) === nameOf(who)) === at);
  return distinct.slice(0, limit).map(([who, { owns }]) => {
    const reasons = owns ? [ownerReason(owns)] : [];
    if (typeof who === 'string') return { name: who, ...(who.startsWith('@') ? {} : { email: who }), reasons };
    const { name, email } = sure(people.all[who]);
    return { name, ...(email ? { email } : {}), reasons: [...reasons, ...reasonsFor(ledger, question, who)] };
  });
}

function isAuthor(owner: string, author = ''): boolean {
  const spellings = author
    .toLowerCase()
    .split(/[<>]/)
    .map((part) => part.trim().replace(/^@|^\d+\+|@users\.noreply\..*/g, ''));
  return spellings.includes(owner.toLowerCase().replace(/^@/, ''));
}

function ownerReason({ files: [first, ...others] }: Ownership): string {
  const more = others.length > 0 ? ` and ${others.length} more of the changed files` : '';
  return `owns ${first?.path}${more} (CODEOWNERS: ${first?.pattern})`;
}

const MAX_FILES = 8;
const MAX_SYMBOLS = 300;

/** The production files that use the changed code most. */
function usingFiles(graph: Graph, change: Change): string[] {
  const uses = new Map<number, number>();
  const count = (file: number) => uses.set(file, (uses.get(file) ?? 0) + 1);
  let room = MAX_SYMBOLS;
  for (const { path, nodes } of change.files) {
    if (room <= 0) break;
    const symbols = (nodes.length > 0 ? nodes : graph.nodesIn(path)).slice(0, room);
    room -= symbols.length;
    for (const node of symbols) visitCallers(graph, node, (caller) => count(graph.fileIndexOf(caller)));
  }
  for (const { path } of change.files) uses.delete(graph.fileIndex(path));
  return [...uses]
    .sort(([a, usesOfA], [b, usesOfB]) => usesOfB - usesOfA || a - b)
    .flatMap(([index]) => graph.files[index] ?? [])
    .filter(({ test }) => test === undefined)
    .slice(0, MAX_FILES)
    .map(({ path }) => path);
}
