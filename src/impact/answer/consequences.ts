import type { ChangeRequest } from '../../model/impact.ts';
import type { Repository } from '../../model/repository.ts';
import { findBreaks } from '../breaks/find-breaks.ts';
import { readChange } from '../change/read-change.ts';
import { chooseByRules } from '../rules/apply-rules.ts';
import { condensed, unresolvedUses } from './blind-spots.ts';
import { inStage } from './stage.ts';

/** The part of an answer that the graph alone gives: what breaks, which tests must run, and what limits both. */
export async function consequencesOf(repository: Repository, request: ChangeRequest, only?: 'tests') {
  const { snapshot } = repository;
  const reading = await inStage('read_change', repository, () => readChange(repository, request));
  const sites = await inStage('breaks', repository, () => findBreaks(snapshot, reading, !only));
  const { blindSpots, everything, notes, ...selection } = await inStage('select_tests', repository, () =>
    chooseByRules(repository, reading.files, sites),
  );
  const unresolved = unresolvedUses(snapshot.graph, reading);
  const cut = reading.warnings.filter(({ code }) => code === 'breaks_cut');
  const blind = condensed([...cut, ...blindSpots, ...(unresolved?.blind ? [unresolved.warning] : [])]);
  const widened = everything.map((cause) => ({ code: 'run_all', message: `${cause}, so every test is selected.` }));
  const told = new Set(blindSpots.map(({ message }) => message));
  const warnings = [
    ...repository.warnings,
    ...reading.warnings.filter((warning) => !cut.includes(warning)),
    ...notes,
    ...blind,
    ...(unresolved?.blind === false ? [unresolved.warning] : []),
    ...condensed(widened.filter(({ message }) => !told.has(message))),
  ];
  return { reading, sites, selection, blind, warnings };
}
