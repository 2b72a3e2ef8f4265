import type { GraphAnswer } from '../model/impact.ts';
import { at } from '../model/sure.ts';
import type { Output, Toolbox } from './run.ts';

export type KnownFile = Output<'list_files'>['files'][number];

/** The answer in a result of `impact_of`, without the lists that only the tool gives. */
export function answerIn(output: Output<'impact_of'>): GraphAnswer {
  const { callers: _callers, total: _total, truncated: _truncated, runnersUp: _runnersUp, ...answer } = output;
  return answer;
}

/** The indexed files that these paths, or ends of paths, may mean. */
export async function filesNamed(toolbox: Toolbox, paths: readonly string[]): Promise<KnownFile[]> {
  const sendable = paths.filter((path) => path.length > 0 && path.length <= 4096).slice(0, 1000);
  return sendable.length === 0 ? [] : (await toolbox.call('list_files', { paths: sendable, limit: 5000 })).files;
}

/** The answer when there is no change to judge. */
export async function emptyAnswer(toolbox: Toolbox): Promise<GraphAnswer> {
  const { commit = null, warnings } = at((await toolbox.call('list_repos', {})).repos, 0);
  return {
    repo: toolbox.repo,
    commit,
    answer: 'No change was named.',
    changed: [],
    breaks: [],
    reached: { production: 0, tests: 0, files: 0 },
    files: [],
    companions: [],
    tests: [],
    commands: [],
    runAll: false,
    untested: [],
    unseen: [],
    dependencies: [],
    downstream: [],
    reviewers: [],
    risk: { level: 'low', reasons: ['No change was named, so none was judged.'] },
    editJudged: false,
    warnings,
  };
}
