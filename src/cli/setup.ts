import type { Command } from 'commander';
import type { Settings } from '../model/settings.ts';
import { readSettings } from '../settings/read-settings.ts';
import { loadSettingsFile } from '../settings/settings-file.ts';
import { startTelemetry } from '../telemetry/start.ts';

/** The settings of this run, from the environment and `--settings`. */
export function settingsOf(command: Command): Settings {
  const { settings: file } = command.optsWithGlobals<{ settings?: string }>();
  // Into the environment itself, since that is where the OpenTelemetry SDK reads its own variables.
  if (file !== undefined) loadSettingsFile(file, process.env);
  return readSettings(process.env);
}

/** Runs `work` with what `open` builds from the settings, then closes that and flushes the traces. */
export async function withParts<Parts extends { close(): Promise<void> }, Result>(
  command: Command,
  open: (settings: Settings) => Promise<Parts>,
  work: (parts: Parts) => Promise<Result>,
): Promise<Result> {
  const settings = settingsOf(command);
  const telemetry = await startTelemetry(process.env);
  return open(settings)
    .then((parts) => work(parts).finally(() => parts.close()))
    .finally(() => telemetry.shutdown());
}

/** On Neo4j, which others share, a command only reads unless it is there to write. */
export const roleUnder = ({ neo4j }: Settings) => (neo4j ? 'reader' : 'indexer');
