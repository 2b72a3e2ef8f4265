// Credits each test with the code that ran for it in another process.
import { addWork, noWork, type Process } from './units.ts';

/** A process counts for the tests of its ancestors that ran while it lived. */
export function creditProcesses(processes: readonly Process[]): void {
  const byId = new Map(processes.map((process) => [process.id, process]));
  const ancestorsOf = (process: Process) => {
    const line = new Set([process]);
    for (const { parent } of line) line.add(byId.get(parent ?? '') ?? process);
    return [...line].slice(1);
  };
  const startedByTests = new Set<Process>();
  for (const process of processes) {
    const waiting = ancestorsOf(process).flatMap(({ units }) =>
      units.filter(({ from, to }) => from <= process.to && process.from <= to),
    );
    if (waiting.length === 0) continue;
    startedByTests.add(process);
    const work = noWork();
    for (const part of [process.loose, ...process.units]) addWork(work, part);
    for (const keys of process.loads.values()) addWork(work, { keys, blind: false });
    for (const unit of waiting) {
      addWork(unit, work);
      unit.children = true;
    }
  }
  // A suite that a test runs is that test's business.
  for (const process of startedByTests) process.units = [];
  // The runner's own process, or a server that it starts, may have worked for any test that ran meanwhile.
  const helpers = processes.filter(
    (one) => one.units.length === 0 && one.loose.keys.size > 0 && !startedByTests.has(one),
  );
  for (const process of processes.filter(({ units }) => units.length > 0)) {
    for (const { from, to, loose } of helpers)
      if (from <= process.to && process.from <= to) addWork(process.loose, { keys: loose.keys, blind: false });
  }
}
