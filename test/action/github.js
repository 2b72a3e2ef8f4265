import { once } from 'node:events';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';

const PAGE = 2;

/** GitHub's issue comment routes for pull request 7 of team/shop. Only the token `writer` may write. */
export async function githubStandIn(comments) {
  async function respond(request) {
    const url = new URL(request.url, `http://${request.headers.host}`);
    const route = `${request.method} ${url.pathname}`;
    if (route === 'GET /repos/team/shop/issues/7/comments') {
      const page = Number(url.searchParams.get('page') ?? 1);
      url.searchParams.set('page', page + 1);
      return [
        200,
        comments.slice((page - 1) * PAGE, page * PAGE),
        page * PAGE < comments.length && { link: `<${url.href}>; rel="next"` },
      ];
    }
    if (route === 'GET /user' || request.headers.authorization !== 'token writer') {
      return [403, { message: 'Resource not accessible by integration' }];
    }
    const { body } = await json(request);
    if (route === 'POST /repos/team/shop/issues/7/comments') {
      comments.push({ id: comments.length + 1, body, user: { login: 'github-actions[bot]', type: 'Bot' } });
      return [201, comments.at(-1)];
    }
    const edited = comments.find(({ id }) => route === `PATCH /repos/team/shop/issues/comments/${id}`);
    return edited ? [200, Object.assign(edited, { body })] : [404, { message: 'Not Found' }];
  }
  const server = createServer(async (request, response) => {
    const [status, body, headers] = await respond(request);
    response.writeHead(status, { 'content-type': 'application/json', ...headers }).end(JSON.stringify(body));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return { url: `http://127.0.0.1:${server.address().port}`, close: () => server.close() };
}
