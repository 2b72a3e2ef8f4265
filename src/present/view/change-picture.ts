import { nameIn, rulesOf } from '../../contracts/keys.ts';
import { MODULE } from '../../model/graph.ts';
import type { Break, GraphAnswer, SelectedTest } from '../../model/impact.ts';
import { sure } from '../../model/sure.ts';
import { ownerName, splitSymbolId, symbolId } from '../../model/symbol-id.ts';
import { sortBreaks } from '../answer/triage.ts';
import { figure } from '../wording.ts';

// An answer as stages from left to right. The page draws it, so this imports nothing that needs Node.

export const STAGES = ['edit', 'contract', 'use', 'test'] as const;
export type Stage = (typeof STAGES)[number];
export type Way = 'misfit' | 'recorded' | 'inferred' | 'precaution';

export interface Box {
  id: string;
  stage: Stage;
  label: string;
  /** Its file or folder, or the kind of a contract. Absent for a box that stands for several. */
  place?: string;
  /** Set if it lies in another repository. */
  repo?: string;
  /** The file or symbol to open. */
  at?: string;
  way?: Way;
  /** No box at all, but the room for a line to cross this stage. */
  lane?: boolean;
}

export interface Line {
  from: string;
  to: string;
  way: Way;
}

type Answer = Pick<GraphAnswer, 'changed' | 'breaks' | 'tests' | 'downstream'>;

const WAY_OF_EVIDENCE = {
  recorded: 'recorded',
  graph: 'inferred',
  fallback: 'precaution',
  rule: 'precaution',
} as const;
const wayOf = ({ misfit, confidence }: Break): Way =>
  misfit ? 'misfit' : confidence === 'guessed' ? 'precaution' : 'inferred';

/** A contract's key starts with its kind, as `http:GET /users` does. No symbol's name has one colon. */
export const isKey = (name: string) => /^[a-z]+:(?!:)/.test(name);

function boxAt(stage: Stage, path: string, name = MODULE, repo?: string): Box {
  const cut = path.lastIndexOf('/') + 1;
  const whole = name === MODULE || name === '';
  const at = whole ? path : symbolId(path, name);
  const id = JSON.stringify([stage, repo, at]);
  return { id, stage, repo, at, label: whole ? path.slice(cut) : name, place: whole ? path.slice(0, cut) : path };
}

function everything({ changed, breaks, tests, downstream }: Answer) {
  const boxes = new Map<string, Box>();
  const lines: Line[] = [];
  const keep = (box: Box) => boxes.get(box.id) ?? (boxes.set(box.id, box) && box);
  const join = (from: Box | undefined, to: Box, way: Way) => from && lines.push({ from: from.id, to: to.id, way });

  const whole = new Set(
    changed.flatMap(({ path, symbol, kind }) => (symbol === MODULE && kind !== 'body' ? path : [])),
  );
  const edits = new Map<string, Box>();
  const code = changed.filter(({ kind, symbol }) => kind !== 'comment' && !isKey(symbol));
  for (const { path, symbol, kind, to } of changed) {
    if (kind === 'comment') continue;
    // A key is drawn among the contracts. Its edit is the one symbol that changed in its file, or else the file.
    const [only, second] = isKey(symbol) ? code.filter((other) => other.path === path) : [{ symbol }];
    const box = keep(boxAt('edit', path, whole.has(path) || second ? MODULE : only?.symbol));
    if (!isKey(symbol) && (kind === 'removed' || kind === 'renamed' || kind === 'added')) box.at = path;
    for (const id of [symbolId(path, symbol), to ?? []].flat()) edits.set(id, box);
    if (!edits.has(path)) edits.set(path, box);
  }
  const [first, ...others] = boxes.values();
  function editOf(id: string): Box | undefined {
    const { path, name } = splitSymbolId(id);
    const inFile = edits.get(symbolId(path, ownerName(name) ?? MODULE)) ?? edits.get(path);
    return edits.get(id) ?? inFile ?? (others.length === 0 ? first : undefined);
  }
  /** Where it is not known which of several edits leads to something, a line must not single one out. */
  const anyEdit = () => keep({ id: 'change', stage: 'edit', label: 'the change as a whole' });

  function addUse(row: Break, repo?: string): void {
    const key = row.contract;
    const edit = editOf(row.uses) ?? anyEdit();
    const contract =
      key === undefined
        ? undefined
        : keep({ id: `contract ${key}`, stage: 'contract', label: nameIn(key), place: rulesOf(key).noun });
    if (contract) join(edit, contract, wayOf(row));
    const use = keep({ ...boxAt('use', row.file, row.symbol, repo), way: wayOf(row) });
    join(contract ?? edit, use, wayOf(row));
  }

  function addTest({ path, evidence, via = [] }: SelectedTest, repo?: string): void {
    const way = WAY_OF_EVIDENCE[evidence];
    const steps = via.map((id) => splitSymbolId(id));
    const use = steps.map((step) => boxes.get(boxAt('use', step.path, step.name, repo).id)).findLast(Boolean);
    const from = use ?? editOf(via.at(-1) ?? '') ?? anyEdit();
    join(from, keep({ ...boxAt('test', path, MODULE, repo), way }), way);
  }

  const sides = [{ repo: undefined, breaks, tests }, ...downstream];
  for (const { repo, breaks: rows } of sides) {
    // Where something will break, the uses that still fit would only hide it.
    const { willBreak, sameName, uses } = sortBreaks({ breaks: rows, changed });
    for (const row of willBreak.length > 0 ? willBreak : [...sameName, ...uses]) addUse(row, repo);
  }
  for (const { repo, tests: rows } of sides) for (const test of rows) addTest(test, repo);
  return { boxes: [...boxes.values()], lines };
}

/** At most `most` boxes, of which the last stands for the rest. Each repository and kind of way gets a place first. */
function cut(boxes: readonly Box[], most: number, standsFor: Map<string, string>): Box[] {
  const [{ stage } = { stage: undefined }] = boxes;
  if (stage === undefined || boxes.length <= most) return [...boxes];
  const firsts = [...Map.groupBy(boxes, ({ repo, way }) => `${repo} ${way}`).values()].flatMap((same) =>
    same.slice(0, 1),
  );
  const kept = new Set([...new Set([...firsts, ...boxes])].slice(0, most - 1));
  const rest = boxes.filter((box) => !kept.has(box));
  const misfits = rest.filter(({ way }) => way === 'misfit').length;
  const label = `${figure(rest.length)} more${misfits > 0 && misfits < rest.length ? `, ${figure(misfits)} broken` : ''}`;
  for (const { id } of rest) standsFor.set(id, stage);
  return [
    ...boxes.filter((box) => kept.has(box)),
    { id: stage, stage, label, way: misfits > 0 ? 'misfit' : undefined },
  ];
}

/** The way from the edit, through contracts and into other repositories, to the uses and the tests. */
export function changePicture(answer: Answer, most: number): { stages: Box[][]; lines: Line[] } {
  const all = everything(answer);
  const linked = new Set(all.lines.map(({ from }) => from));
  const isIdle = ({ id, stage }: Box) => Number(stage === 'edit' && !linked.has(id));
  const byStage = Map.groupBy(
    all.boxes.sort((a, b) => isIdle(a) - isIdle(b)),
    ({ stage }) => stage,
  );
  const standsFor = new Map<string, string>();
  const stages = STAGES.map((stage) => cut(byStage.get(stage) ?? [], most, standsFor)).filter(
    ({ length }) => length > 0,
  );
  const stageOf = new Map(stages.flatMap((boxes, at) => boxes.map(({ id }) => [id, at])));

  const lines = new Map<string, Line>();
  const draw = (line: Line) => lines.set(JSON.stringify(line), line);
  for (const { way, ...ends } of all.lines) {
    let from = standsFor.get(ends.from) ?? ends.from;
    const to = standsFor.get(ends.to) ?? ends.to;
    const origin = from;
    for (const boxes of stages.slice(sure(stageOf.get(from)) + 1, stageOf.get(to))) {
      const { stage } = sure(boxes[0]);
      const id = `lane ${stage} ${way} ${origin}`;
      if (!boxes.some((box) => box.id === id)) boxes.push({ id, stage, label: '', lane: true, way });
      draw({ from, to: id, way });
      from = id;
    }
    draw({ from, to, way });
  }
  return { stages, lines: [...lines.values()] };
}
