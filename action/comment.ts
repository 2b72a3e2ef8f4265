import { context, getOctokit } from '@actions/github';

const MARKER = '<!-- aftershock -->';
/** GitHub refuses a comment of more than 65,536 characters. */
const LONGEST = 65_000;

/** Whole lines only, so that a cut never leaves a name outside the code span that keeps it inert. */
const fitted = (markdown: string) =>
  markdown.length <= LONGEST
    ? markdown
    : `${markdown.slice(0, markdown.lastIndexOf('\n', LONGEST))}\n\nThe job summary has the rest.`;

/** Keeps this action's one comment up to date. With no `news` it starts none, but an old alarm must not stand. */
export async function keepComment(token: string, pullRequest: number, markdown: string, news: boolean): Promise<void> {
  const github = getOctokit(token);
  const { issues, users } = github.rest;
  const issue = { ...context.repo, issue_number: pullRequest };
  const body = `${MARKER}\n${fitted(markdown)}`;

  // A workflow's own token may not ask who it is; its comments are a bot's.
  const [me] = await Promise.allSettled([users.getAuthenticated()]);
  const comments = await github.paginate(issues.listComments, { ...issue, per_page: 100 });
  const own = comments.find(
    ({ user, body: text }) =>
      text?.startsWith(MARKER) &&
      (me.status === 'fulfilled' ? user?.login === me.value.data.login : user?.type === 'Bot'),
  );
  if (!own && news) await issues.createComment({ ...issue, body });
  else if (own && own.body !== body) await issues.updateComment({ ...context.repo, comment_id: own.id, body });
}
