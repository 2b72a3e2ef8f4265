import type { Command } from 'commander';
import { AftershockError } from '../../model/errors.ts';
import { checkSetup, type Finding } from '../checks.ts';
import { EXIT } from '../exit-status.ts';
import { columns, print, printJson } from '../print/terminal.ts';
import { settingsOf } from '../setup.ts';

async function findingsOf(command: Command): Promise<Finding[]> {
  try {
    return await checkSetup(settingsOf(command));
  } catch (error) {
    if (error instanceof AftershockError) return [{ check: 'settings', status: 'failed', detail: error.message }];
    throw error;
  }
}

export function addCommands(program: Command): void {
  program
    .command('doctor')
    .description('Checks the set-up, and says how to mend it.')
    .option('--json', 'print JSON')
    .action(async ({ json }: { json?: boolean }, command: Command) => {
      const findings = await findingsOf(command);
      const ok = findings.every(({ status }) => status !== 'failed');
      if (json) printJson({ ok, findings });
      else print(columns(findings.map(({ check, status, detail }) => [status, check, detail])).join('\n'));
      if (!ok) process.exitCode = EXIT.failed;
    });
}
