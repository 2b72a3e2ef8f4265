import { existsSync } from 'node:fs';
import { readFile, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { z } from 'zod';
import { AftershockError, messageOf } from '../model/errors.ts';
import { Case, CommitId, type Suite } from './case.ts';

const FORMAT = 1;

const Pinned = z.object({
  format: z.literal(FORMAT, `this version reads format ${FORMAT} only`),
  commit: CommitId,
  dropped: z.object({ single: z.int(), sweeping: z.int(), unanswerable: z.int() }).partial().default({}),
  cases: z.array(Case),
});
/** LabGo keeps a bare list in `cases.json`, and its commit in `manifest.json` beside it. */
const LabGoCases = z.array(Case.pick({ sha: true, seed: true, expected: true }));
const LabGoManifest = z.object({ corpus: z.object({ sha: CommitId }) });

async function readJson(path: string): Promise<unknown> {
  try {
    return JSON.parse(await readFile(path, 'utf8').then((text) => text.replace(/^\uFEFF/, '')));
  } catch (cause) {
    throw new AftershockError('invalid_request', `Cannot read cases from ${path}: ${messageOf(cause)}`, { cause });
  }
}

function parse<Shape extends z.ZodType>(shape: Shape, json: unknown, path: string): z.output<Shape> {
  const { data, error } = shape.safeParse(json);
  if (!error) return data;
  const [issue] = error.issues;
  const place = issue?.path.join('.') || 'its top level';
  throw new AftershockError('invalid_request', `${path} is not a file of cases: at ${place}, ${issue?.message}.`);
}

async function readAnyFormat(path: string): Promise<Omit<Suite, 'commit'> & { commit?: string }> {
  const json = await readJson(path);
  if (!Array.isArray(json)) return parse(Pinned, json, path);
  const manifestPath = join(dirname(path), 'manifest.json');
  const manifest = existsSync(manifestPath) ? LabGoManifest.safeParse(await readJson(manifestPath)).data : undefined;
  return { commit: manifest?.corpus.sha, cases: parse(LabGoCases, json, path), dropped: {} };
}

/** Reads pinned cases, ours or LabGo's, to be scored at `commit`. */
export async function readCases(path: string, commit: string): Promise<Suite> {
  const { commit: pinned = commit, cases, dropped } = await readAnyFormat(path);
  if (pinned === commit) return { commit, cases, dropped };
  throw new AftershockError(
    'invalid_request',
    `${path} is pinned to commit ${pinned.slice(0, 12)}, so its scores at ${commit.slice(0, 12)} would not be comparable. ` +
      `Add --commit ${pinned}, or pin new cases with --pin.`,
  );
}

export async function writeCases(path: string, { commit, dropped, cases }: Suite): Promise<void> {
  try {
    await writeFile(path, `${JSON.stringify({ format: FORMAT, commit, dropped, cases }, null, 2)}\n`);
  } catch (cause) {
    throw new AftershockError('invalid_request', `Cannot write cases to ${path}: ${messageOf(cause)}`, { cause });
  }
}
