import { writeFile } from 'node:fs/promises';
import { gzipSync } from 'node:zlib';
import type { Command } from 'commander';
import { AftershockError, messageOf } from '../../model/errors.ts';
import { importFiles } from '../../record/imports/import-files.ts';
import { noteWarnings, printJson } from '../print/terminal.ts';
import { type OpenedApp, queryCommand, type QueryOptions, withQuery } from '../query.ts';
import { codeOf, keep, storedRecording, whileRecording } from '../recording.ts';

interface RecordOptions extends QueryOptions {
  import?: string[];
  out?: string;
}

async function writeOut({ app, repo }: OpenedApp, file: string): Promise<void> {
  const recording = await app.recordings.get(repo);
  if (!recording) throw new AftershockError('invalid_request', `${repo} has no recording, so ${file} was not written.`);
  const json = JSON.stringify(recording);
  await writeFile(file, file.endsWith('.gz') ? gzipSync(json) : json).catch((cause: unknown) => {
    throw new AftershockError(
      'invalid_request',
      `Cannot write ${file}: ${messageOf(cause)}. The recording is stored.`,
      { cause },
    );
  });
}

export function addCommands(program: Command): void {
  queryCommand(program, 'record')
    .description('Runs the tests and stores what each one executed and read, so that later changes need fewer of them.')
    .usage('[options] [-- command...]')
    .argument('[command...]', 'what runs the tests, such as pytest or npm test')
    .option('--import <file...>', 'read recordings, .coverage files of coverage.py, LCOV or JUnit XML')
    .option('--out <file>', 'write the stored recording to a file, gzipped if its name ends in .gz')
    .action(async (command: string[], options: RecordOptions, cli: Command) => {
      if (command.length === 0 && !options.import && options.out === undefined && !options.json)
        throw new AftershockError(
          'invalid_request',
          'Give a command after --, as in `aftershock record -- pytest`, or files with --import.',
        );
      // Taken before a settings file adds keys to it: the tests are the repository's code.
      const env = { ...process.env };
      await withQuery(cli, async (query) => {
        if (command.length > 0)
          process.exitCode = await whileRecording(query, (start) => start({ argv: command, cwd: process.cwd(), env }));
        if (options.import) {
          const { snapshot, root } = await codeOf(query);
          const { recording, warnings } = await importFiles(
            options.import,
            snapshot,
            root,
            await storedRecording(query),
          );
          noteWarnings(warnings);
          await keep(query, recording);
        }
        if (options.out !== undefined) await writeOut(query, options.out);
        if (!options.json) return;
        const stored = await query.app.recordings.get(query.repo);
        const tests = stored?.tests.map(({ path, run, unfinished }) => ({
          path,
          recordedAt: stored.runs[run]?.at,
          commit: stored.runs[run]?.commit,
          unfinished,
        }));
        printJson({ repo: query.repo, tests: tests ?? [], results: stored?.results ?? [] });
      });
    });
}
