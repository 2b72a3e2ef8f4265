import { readFile } from 'node:fs/promises';
import { buffer } from 'node:stream/consumers';
import type { Command } from 'commander';
import { hasTooManyLines } from '../diff/diff-size.ts';
import { filesUnder, findFile } from '../search/find-file.ts';
import { findSymbols } from '../search/find-symbol.ts';
import { languageOf } from '../languages/paths.ts';
import { decodeDiff } from '../model/decode-text.ts';
import { AftershockError, messageOf } from '../model/errors.ts';
import type { ChangeRequest } from '../model/impact.ts';
import { fromRoot, symbolFromRoot } from './paths.ts';
import type { Target } from './query.ts';

export interface ChangeOptions {
  base?: string;
  head?: string;
  diff?: string;
  title?: string;
}

export const withChangeOptions = (command: Command): Command =>
  command
    .option('--base <ref>', 'the change since the merge base with this ref')
    .option('--head <ref>', 'where the change ends (default: the working tree)')
    .option('--diff <file>', 'a unified diff; - reads standard input')
    .option('--title <text>', 'the commit or pull request title, used in ranking');

export async function readDiff(file: string): Promise<string> {
  const bytes = await (file === '-' ? buffer(process.stdin) : readFile(file)).catch((cause: unknown) => {
    throw new AftershockError('invalid_request', `Cannot read the diff ${file}: ${messageOf(cause)}`, { cause });
  });
  return decodeDiff(bytes);
}

/** Whether an argument that may be a file or a symbol is a file, or a folder of them. */
export function namesFile(typed: string, { repository, root }: Target): boolean {
  const { graph } = repository.snapshot;
  const path = fromRoot(typed, root);
  if (findFile(graph, path, root) !== undefined || filesUnder(graph, path, root).length > 0) return true;
  if (/#|:\d+$/.test(typed) || findSymbols(graph, typed).length > 0) return false;
  return /[/\\]/.test(typed) || languageOf(typed) !== undefined;
}

/** The change that the arguments name; nothing if they name none. */
export async function namedChange(
  targets: readonly string[],
  options: ChangeOptions,
  query: Target,
): Promise<ChangeRequest | undefined> {
  const { base, head, diff, title } = options;
  if (head !== undefined && base === undefined) {
    throw new AftershockError('invalid_request', '--head needs --base, the ref that the change will be merged into.');
  }
  if (targets.length === 0 && base === undefined && diff === undefined) return undefined;
  const { files, symbols } = Object.groupBy(targets, (typed) => (namesFile(typed, query) ? 'files' : 'symbols'));
  return {
    files: files?.map((typed) => fromRoot(typed, query.root)),
    symbols: symbols?.map((typed) => symbolFromRoot(typed, query.root)),
    diff: diff === undefined ? undefined : await readDiff(diff),
    base,
    head,
    title,
  };
}

/** The change that the arguments name, or else the uncommitted one. */
export async function changeOf(
  targets: readonly string[],
  options: ChangeOptions,
  query: Target,
): Promise<ChangeRequest> {
  const named = await namedChange(targets, options, query);
  if (named) return named;
  const { checkout } = query.repository;
  if (checkout) {
    const diff = await checkout.localChanges();
    // A diff past the limit is refused, whereas a comparison of that size is answered from its paths.
    return { ...(hasTooManyLines(diff) ? { base: 'HEAD' } : { diff }), title: options.title };
  }
  throw new AftershockError(
    'checkout_required',
    `${query.repo} has no git checkout here, so it has no uncommitted changes. Name files or symbols, or give --diff.`,
  );
}

/** Commander drops the `--`, so the command's words are told from the targets by their count. */
export function splitOffCommand(operands: string[]): { targets: string[]; command: string[] } {
  const at = process.argv.indexOf('--');
  const count = at < 0 ? 0 : process.argv.length - at - 1;
  if (at >= 0 && count === 0) throw new AftershockError('invalid_request', 'Give a command after --, such as pytest.');
  return { targets: operands.slice(0, operands.length - count), command: operands.slice(operands.length - count) };
}
