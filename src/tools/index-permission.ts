import { realpath } from 'node:fs/promises';
import { basename, isAbsolute, relative, resolve, sep } from 'node:path';
import { fileURLToPath } from 'node:url';
import { isGitUrl, parseRemote } from '../git/url.ts';
import type { Caller } from '../model/caller.ts';
import { AftershockError } from '../model/errors.ts';
import type { IndexRequest, Manifest } from '../model/repository.ts';
import type { AccessSettings } from '../model/settings.ts';

export interface IndexRules extends Pick<AccessSettings, 'indexFolders' | 'indexHosts'> {
  /** The folder that would be indexed for this one: the root of the repository that holds it. */
  rootOf(folder: string): Promise<string>;
}

function isInside(folder: string, path: string): boolean {
  const way = relative(folder, path);
  return way.split(sep)[0] !== '..' && !isAbsolute(way);
}

/** The refusal is the same whether or not the folder exists, so it tells nothing of the disk. */
async function allowedRoot(folder: string, caller: Caller, rules: IndexRules): Promise<string> {
  if (!caller.remote) return rules.rootOf(folder);
  const real = (path: string) => realpath(path).catch(() => path);
  const allowed = [...rules.indexFolders, ...(await Promise.all(rules.indexFolders.map(real)))];
  const check = (path: string) => {
    if (allowed.some((listed) => isInside(listed, path))) return path;
    throw new AftershockError(
      'forbidden',
      'Over the network, only repositories below the folders in AFTERSHOCK_INDEX_FOLDERS can be indexed. Add this one there, or run `aftershock index` on the server.',
    );
  };
  return check(await rules.rootOf(check(await real(check(resolve(folder))))));
}

/** The name that `source` gets by default. Throws `forbidden` if the caller may not reach it. */
async function allowedName(source: string, caller: Caller, rules: IndexRules): Promise<string> {
  if (!isGitUrl(source)) return basename(await allowedRoot(source, caller, rules)).replace(/\.git$/, '');
  const { host, name, url } = parseRemote(source);
  if (!host) return allowedName(fileURLToPath(url), caller, rules);
  if (!caller.remote || rules.indexHosts.includes(host)) return name;
  throw new AftershockError(
    'forbidden',
    `Over the network, only the git hosts in AFTERSHOCK_INDEX_HOSTS can be indexed. Add ${host} there, or run \`aftershock index\` on the server.`,
  );
}

/** The request as this caller may make it, or `forbidden`. `visible` is what the caller can already read. */
export async function permitIndex(
  request: IndexRequest,
  caller: Caller,
  visible: readonly Manifest[],
  rules: IndexRules,
): Promise<IndexRequest> {
  if (!caller.remote && !caller.repos) return request;
  if (visible.some(({ name, origin }) => name === request.name && origin === request.source)) return request;
  const { repos } = caller;
  const refusal = () =>
    new AftershockError(
      'forbidden',
      `This key may index only ${repos?.join(', ')}, each from a folder or URL of that name.`,
    );
  const ownName = await allowedName(request.source, caller, rules).catch((error: unknown) => {
    // Whether another repository's folder exists is not for a limited key to learn.
    throw repos && error instanceof AftershockError && error.code === 'not_a_repository' ? refusal() : error;
  });
  if (!repos) return request;
  // Under a name of its own choosing, a limited key could index another repository and then read it.
  const name = request.name ?? ownName;
  if (!repos.includes(ownName) || !repos.includes(name)) throw refusal();
  return { ...request, name };
}
