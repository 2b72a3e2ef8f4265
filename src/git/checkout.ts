import { distance } from 'fastest-levenshtein';
import { decodeText } from '../model/decode-text.ts';
import { AftershockError, messageOf } from '../model/errors.ts';
import type { Checkout } from '../model/repository.ts';
import { diffCommits, diffWorktree } from './diff.ts';
import { fetchRefs } from './fetch.ts';
import { readLayout } from './layout.ts';
import { redactUrls } from './redact.ts';
import { blobAt, findCommit, listRefs, resolveCommit } from './refs.ts';
import { git } from './run.ts';

const DEEPEN =
  'Run "git fetch --unshallow origin \'+refs/heads/*:refs/remotes/origin/*\'"; in GitHub Actions check out with ' +
  'fetch-depth: 0, and in GitLab CI set GIT_DEPTH: 0. Or send the change as a diff.';
const MAX_SUGGESTIONS = 5;

/** `remote` is the URL of a clone made by `syncClone`. No other repository is ever fetched into. */
export function openCheckout(root: string, { remote }: { remote?: string } = {}): Checkout {
  const find = (ref: string) => findCommit(root, ref);

  async function commitsOf(refs: string[]): Promise<string[]> {
    let commits = await Promise.all(refs.map(find));
    let fetchFailure = '';
    const unknown = refs.filter((_, index) => commits[index] === undefined);
    if (remote !== undefined && unknown.length > 0) {
      await fetchRefs(root, remote, unknown).catch((error: unknown) => (fetchFailure = ` ${messageOf(error)}`));
      commits = await Promise.all(refs.map(find));
    }
    const missing = refs.find((_, index) => commits[index] === undefined);
    if (missing !== undefined) throw await unknownRef(root, missing, fetchFailure);
    return commits.filter((commit) => commit !== undefined);
  }

  return {
    root,
    async diff(base, head) {
      const [baseCommit = '', headCommit = ''] = await commitsOf([base, head ?? 'HEAD']);
      const fork = (await git(root, ['merge-base', baseCommit, headCommit], { accept: [1] })).trim();
      if (!fork) throw await noMergeBase(root, base, head ?? 'HEAD');
      return head === undefined ? diffWorktree(root, fork) : diffCommits(root, fork, headCommit);
    },
    localChanges: async () => diffWorktree(root, await resolveCommit(root, 'HEAD')),
    async textAt(ref, path) {
      const commit = await find(ref);
      const bytes = commit === undefined ? undefined : await blobAt(root, commit, path);
      return bytes && decodeText(bytes);
    },
    refs: () => listRefs(root),
  };
}

async function unknownRef(root: string, ref: string, fetchFailure: string): Promise<AftershockError> {
  const [refs, { shallow }] = await Promise.all([listRefs(root), readLayout(root)]);
  const suggestions = nearNames(
    ref,
    refs.map(({ name }) => name),
  );
  const quoted = JSON.stringify(redactUrls(ref));
  if (ref.includes('..')) {
    return new AftershockError('unknown_ref', `${quoted} is a range. Give its two ends as base and head.`);
  }
  if (shallow.length > 0) {
    return new AftershockError('shallow_clone', `${quoted} is not in this shallow clone. ${DEEPEN}`, { suggestions });
  }
  const fix = refs.length > 0 ? 'Check its spelling, or fetch it.' : 'The repository has no branch yet.';
  return new AftershockError('unknown_ref', `No branch, tag or commit is named ${quoted}. ${fix}${fetchFailure}`, {
    suggestions,
  });
}

async function noMergeBase(root: string, base: string, head: string): Promise<AftershockError> {
  const both = `${JSON.stringify(base)} and ${JSON.stringify(head)}`;
  return (await readLayout(root)).shallow.length > 0
    ? new AftershockError('shallow_clone', `This shallow clone does not reach back to where ${both} part. ${DEEPEN}`)
    : new AftershockError('invalid_request', `${both} share no history. Give the branch that the change started from.`);
}

/** Names that look like `ref`; failing that the usual trunks, since `main` for `master` is the commonest slip. */
function nearNames(ref: string, names: string[]): string[] {
  const wanted = ref.toLowerCase().slice(0, 200);
  const gap = (name: string) => {
    const forms = [name.toLowerCase(), name.toLowerCase().replace(/^[^/]+\//, '')];
    return Math.min(...forms.map((form) => (wanted.length > 2 && form.includes(wanted) ? 1 : distance(wanted, form))));
  };
  const near = names
    .map((name) => ({ name, gap: gap(name) }))
    .filter((candidate) => candidate.gap <= Math.max(2, wanted.length / 3))
    .sort((a, b) => a.gap - b.gap)
    .map(({ name }) => name);
  const trunks = names.filter((name) => /^(origin\/)?(main|master|trunk|develop)$/.test(name));
  return (near.length > 0 ? near : trunks).slice(0, MAX_SUGGESTIONS);
}
