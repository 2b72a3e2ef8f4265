import type { Command } from 'commander';
import { openCatalog } from '../../app.ts';
import type { IndexReport } from '../../model/repository.ts';
import { progressLine } from '../print/progress.ts';
import { inert, note, noteWarnings, print, printJson } from '../print/terminal.ts';
import { withParts } from '../setup.ts';

const count = (value: number) => String(value).replace(/\B(?=(\d{3})+$)/g, ',');

function reportText({ manifest, work, embeddingTokens, milliseconds }: IndexReport): string {
  const { name, commit, dirty, counts } = manifest;
  const uses = counts.resolved + counts.unresolved;
  const state = commit ? ` at ${commit.slice(0, 8)}${dirty ? ' with uncommitted changes' : ''}` : '';
  const idle = Object.values(work).every((amount) => amount === 0);
  const done = (['parsed', 'resolved', 'removed'] as const).map((step) => `${count(work[step])} ${step}`);
  return [
    `${inert(name)}${state} ${idle ? 'is up to date' : 'indexed'} (${(milliseconds / 1000).toFixed(1)} s)`,
    `  files     ${count(counts.files)}: ${count(counts.parsed)} parsed, ${count(counts.testFiles)} tests, ${count(counts.unparsed)} with syntax errors`,
    `  symbols   ${count(counts.symbols)}`,
    `  uses      ${count(counts.resolved)} resolved${uses > 0 ? `, ${((100 * counts.resolved) / uses).toFixed(1)}% of those that may lead into the repository` : ''}`,
    `  commits   ${count(counts.commits)}`,
    ...(idle ? [] : [`  this run  ${done.join(', ')}, ${count(work.commits)} commits read`]),
    ...(embeddingTokens === undefined ? [] : [`  embedded  ${count(embeddingTokens)} tokens`]),
  ].join('\n');
}

export function addCommands(program: Command): void {
  program
    .command('index')
    .description("Builds or refreshes a repository's index.")
    .argument('[repo]', 'a folder or a git URL', '.')
    .option('--name <name>', "its name (default: the folder's)")
    .option('--clear', 'build it anew')
    .option('--json', 'print JSON')
    .action(
      (source: string, { name, clear, json }: { name?: string; clear?: boolean; json?: boolean }, command: Command) =>
        withParts(
          command,
          (settings) => openCatalog(settings, { role: 'indexer', lifetime: 'command' }),
          async ({ catalog }) => {
            const progress = progressLine();
            const report = await catalog
              .index({ source, name, clear }, { onProgress: progress.show })
              .finally(progress.clear);
            if (json) printJson(report);
            else print(reportText(report));
            const { unparsed, warnings } = report;
            if (unparsed.length > 0)
              note(
                `Syntax errors in ${unparsed.slice(0, 5).join(', ')}${unparsed.length > 5 ? ' and more; --json lists them' : ''}.`,
              );
            noteWarnings(warnings);
          },
        ),
    );
}
