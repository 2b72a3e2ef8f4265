import { mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, statSync } from 'node:fs';
import { glob } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Recording } from '../model/recording.ts';
import type { Snapshot } from '../model/repository.ts';
import { recognise } from '../runners/recognise.ts';
import { buildRecording } from './build.ts';
import { importContext, traceOf } from './imports/import-files.ts';
import { type Launch, withProbes } from './launch.ts';
import type { Trace } from './trace.ts';
import { watchTraces } from './traces.ts';

/** The agent sees what ran. Which tests failed or were skipped is in the reports that these runners write anyway. */
const REPORTS: Record<string, string> = {
  maven: '**/{surefire,failsafe}-reports/TEST-*.xml',
  gradle: '**/test-results/*/TEST-*.xml',
};

/** Records the commands that it is shown, as one run of the code that `snapshot` holds. */
export class Recorder {
  readonly #snapshot: Snapshot;
  readonly #root: string;
  readonly #scratch = mkdtempSync(join(tmpdir(), 'aftershock-record-'));
  readonly #watch: ReturnType<typeof watchTraces>;
  readonly #began = Date.now();
  readonly #reports = new Set<string>();

  constructor(snapshot: Snapshot, root: string) {
    this.#snapshot = snapshot;
    this.#root = realpathSync(root);
    mkdirSync(join(this.#scratch, 'traces'));
    this.#watch = watchTraces(join(this.#scratch, 'traces'));
  }

  /** What to start in place of a command. */
  watching(launch: Launch): Launch {
    const call = recognise(launch.argv, { cwd: launch.cwd });
    const reports = call && REPORTS[call.runner.name];
    if (reports) this.#reports.add(reports);
    return withProbes(launch, call, this.#root, this.#scratch);
  }

  /** `earlier` only saves work. It is not merged. */
  async finish(earlier?: Recording): Promise<Recording> {
    const [traces, reports] = [this.#watch.stop(), await this.#readReports()];
    return buildRecording(
      this.#snapshot,
      this.#root,
      [traces, reports].values().flatMap((some) => some),
      earlier,
    );
  }

  close(): void {
    this.#watch.stop();
    rmSync(this.#scratch, { recursive: true, force: true });
  }

  async #readReports(): Promise<Trace[]> {
    if (this.#reports.size === 0) return [];
    const { readJunit } = await import('./imports/junit.ts');
    const context = importContext(this.#snapshot, this.#root);
    const traces: Trace[] = [];
    for await (const name of glob([...this.#reports], { cwd: this.#root, exclude: ['**/node_modules', '.git'] })) {
      const file = join(this.#root, name);
      if (statSync(file).mtimeMs < this.#began) continue;
      const lines = await readJunit(readFileSync(file, 'utf8'), context);
      // The process of each class has been timed already.
      traces.push(
        traceOf(
          name,
          lines.map((line) => (line.is === 'test' ? { ...line, to: 0 } : line)),
        ),
      );
    }
    return traces;
  }
}
