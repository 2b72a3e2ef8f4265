import type { Provision } from '../contract.ts';
import { patternOf } from '../spelling.ts';
import { ANY, partsOfKey } from './paths.ts';

interface Entry {
  provision: Provision;
  method: string | undefined;
}

/** Paths are entered last segment first, so that those which end alike are found together. */
interface Branch {
  entries: Entry[];
  fixed: Map<string, Branch>;
  varying: Map<string, Branch>;
}

export interface Candidate {
  provision: Provision;
  /** Higher for a closer fit. */
  score: number;
  /** The two paths were compared from end to end. */
  whole: boolean;
}

const SAME_TEXT = 8;
const SOME_TEXT = 5;
const BOTH_VARY = 2;
const FILLS_PARAMETER = 1;

const newBranch = (): Branch => ({ entries: [], fixed: new Map(), varying: new Map() });
const segmentsOf = (path: string) => path.split('/').filter(Boolean);
const below = (branch: Branch): Entry[] =>
  [...branch.fixed.values(), ...branch.varying.values()].flatMap((next) => [...next.entries, ...below(next)]);

/** Finds the routes that a path may lead to, where either may have parts that vary. */
export class RouteTable {
  readonly #root = newBranch();
  /** The routes that end in `*`. */
  readonly #prefixes: (Entry & { segments: string[] })[] = [];
  readonly #patterns = new Map<string, RegExp>();

  constructor(provisions: readonly Provision[]) {
    for (const provision of provisions) {
      const { method, path } = partsOfKey(provision.key);
      const segments = segmentsOf(path);
      if (segments.at(-1) === '*') {
        this.#prefixes.push({ provision, method, segments: segments.slice(0, -1) });
        continue;
      }
      let branch = this.#root;
      for (const segment of segments.reverse()) {
        const branches = segment.includes(ANY) ? branch.varying : branch.fixed;
        // Several frameworks ignore the case of a path.
        branch = branches.get(segment.toLowerCase()) ?? newBranch();
        branches.set(segment.toLowerCase(), branch);
      }
      branch.entries.push({ provision, method });
    }
  }

  #fits(pattern: string, text: string): boolean {
    if (!this.#patterns.has(pattern)) this.#patterns.set(pattern, patternOf(pattern, /\{\}/g));
    return this.#patterns.get(pattern)?.test(text) === true;
  }

  #score(declared: string, used: string): number | undefined {
    if (declared === used) return used === ANY ? BOTH_VARY : SAME_TEXT;
    if (declared === ANY) return used.includes(ANY) ? BOTH_VARY : FILLS_PARAMETER;
    if (used === ANY) return 0;
    const fits =
      (declared.includes(ANY) && this.#fits(declared, used)) || (used.includes(ANY) && this.#fits(used, declared));
    if (!fits) return undefined;
    return /\w/.test(declared) && /\w/.test(used) ? SOME_TEXT : BOTH_VARY;
  }

  /** With `open`, the path may lack a start that its routes have. */
  find(method: string | undefined, path: string, open: boolean): Candidate[] {
    const segments = segmentsOf(path.toLowerCase());
    const found: Candidate[] = [];
    const take = (entries: readonly Entry[], score: number, whole: boolean) => {
      for (const entry of entries) {
        const isAnyMethod = !method || !entry.method || method === 'HEAD' || method === 'OPTIONS';
        if (isAnyMethod || entry.method === method) found.push({ provision: entry.provision, score, whole });
      }
    };
    const descend = (branch: Branch, left: number, score: number, hasText: boolean): void => {
      const segment = segments[left - 1];
      if (segment === undefined) {
        // Parameters alone fit every path of their length, so that counts only for a path of one segment.
        if (hasText || segments.length === 0 || (segments.length === 1 && score > 0)) take(branch.entries, score, true);
        if (open && hasText) take(below(branch), score, false);
        return;
      }
      if (hasText)
        take(
          branch.entries.filter(({ provision }) => provision.open),
          score,
          false,
        );
      const same = branch.fixed.get(segment);
      const fixed = segment.includes(ANY) ? branch.fixed : same ? [[segment, same] as const] : [];
      for (const [declared, next] of [...fixed, ...branch.varying]) {
        const gain = this.#score(declared, segment);
        if (gain !== undefined) descend(next, left - 1, score + gain, hasText || gain >= SOME_TEXT);
      }
    };
    descend(this.#root, segments.length, 0, false);
    for (const entry of this.#prefixes) {
      const gains = entry.segments.map((declared, at) => this.#score(declared.toLowerCase(), segments[at] ?? '/'));
      const score = gains.reduce((sum: number, gain) => sum + (gain ?? -Infinity), 0);
      if (score >= SOME_TEXT) take([entry], score - 1, true);
    }
    return found;
  }
}
