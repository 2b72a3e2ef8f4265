import { sure } from '../../model/sure.ts';
import { type Evidence, type Signal, valueOf } from './evidence.ts';
import { traitsOf, type Traits } from './traits.ts';

/** One signal's value for one candidate, with what it is set against. */
interface Measure {
  value: number;
  /** The highest value on the shortlist, and the highest among tests if the candidate is one, else among the rest. */
  best: number;
  bestOfKind: number;
  test: number;
  /** How much history the candidate has. */
  known: number;
  traits: Traits;
}

/** A large change can drive a sum past anything that was fitted on. */
const LARGEST = 1.5;
const root = ({ value }: Measure) => Math.min(Math.sqrt(value), LARGEST);
const share = ({ value, best }: Measure) => Math.sqrt(value / best);

/** The ways to turn a measure into a feature. Each is 0 for a value of 0, and at most about 1.5 in size. */
const FORMS = {
  value: ({ value }) => Math.min(value, LARGEST),
  root,
  log: ({ value }) => Math.log1p(Math.min(value, LARGEST ** 2) / 0.003) / 5,
  share,
  logShare: ({ value, best }) => Math.log1p(value / best / 0.02) / 4,
  shareOfKind: ({ value, bestOfKind }) => Math.sqrt(value / bestOfKind),
  ifTest: (measure) => root(measure) * measure.test,
  // These two let text and structure take over in a young repository.
  byOwnHistory: (measure) => root(measure) * (measure.known - 0.5),
  byHistory: (measure) => share(measure) * (measure.traits.history - 0.5),
  byDiffSize: (measure) => share(measure) * measure.traits.diffSize,
  byGrowth: (measure) => share(measure) * (measure.traits.growth - 0.5),
  byLogic: (measure) => share(measure) * measure.traits.logic,
  ifUpkeep: (measure) => share(measure) * measure.traits.upkeep,
  ifOnlyTests: (measure) => share(measure) * measure.traits.onlyTests,
  ifSeveral: (measure) => share(measure) * measure.traits.several,
} satisfies Record<string, (measure: Measure) => number>;
export type Form = keyof typeof FORMS;

/** Chosen from about 100 signals in 20 forms, by leaving out one fitting repository at a time. More added nothing. */
const FORMS_OF: [Signal, ...Form[]][] = [
  ['together', 'logShare', 'value', 'ifUpkeep'],
  ['togetherTightly', 'log'],
  ['togetherRecently', 'root', 'byOwnHistory'],
  ['follows', 'share', 'byHistory'],
  ['followsRecently', 'root', 'shareOfKind'],
  ['throughPartners', 'shareOfKind'],
  ['partnersFolder', 'log', 'byOwnHistory'],
  ['twinHabit', 'root', 'shareOfKind'],
  ['busyRecently', 'log', 'shareOfKind'],
  ['busy', 'log'],
  ['lastChanged', 'root'],
  ['inCompany', 'share'],
  ['known', 'root'],
  ['likeTitle', 'log'],
  ['likeTitleHere', 'log'],
  ['likeEditHere', 'shareOfKind'],
  ['importer', 'root'],
  ['imported', 'root'],
  ['counterpart', 'log'],
  ['usesFile', 'log'],
  ['usedByFile', 'log'],
  ['usesTouched', 'share'],
  ['usedByTouched', 'log'],
  ['reachesTouched', 'log'],
  ['test', 'root', 'ifOnlyTests', 'ifUpkeep', 'byLogic', 'ifSeveral'],
  ['support', 'root'],
  ['foreign', 'root'],
  ['size', 'logShare'],
  ['twin', 'root'],
  ['testTwin', 'root', 'byOwnHistory', 'byGrowth'],
  ['nearby', 'log'],
  ['alikeNames', 'shareOfKind'],
  ['alikeWords', 'share'],
  ['alikePath', 'shareOfKind', 'value', 'byOwnHistory'],
  ['holdsSeedNames', 'shareOfKind', 'logShare', 'value', 'ifTest'],
  ['mentionsStem', 'log'],
  ['alikeEditedWords', 'share'],
  ['holdsEditedWords', 'value'],
  ['coversEdited', 'shareOfKind', 'value'],
  ['namedInEdit', 'value', 'ifTest'],
  ['holdsDropped', 'root', 'byDiffSize'],
  ['rarestDropped', 'share', 'ifUpkeep'],
  ['alikeIntroduced', 'logShare'],
  ['alikeContext', 'shareOfKind'],
  ['holdsTouched', 'share'],
  ['alikeTouched', 'share', 'ifTest'],
  ['holdsTitle', 'root', 'ifTest'],
  ['alikeTitle', 'shareOfKind', 'ifTest', 'byDiffSize'],
  ['titleInPath', 'share'],
  ['alikeFocus', 'share'],
];

export const SIGNALS = FORMS_OF.map(([signal]) => signal);
export const FEATURES = FORMS_OF.flatMap(([signal, ...forms]) => forms.map((form) => ({ signal, form })));

/** For each file, a row with a number for each of `FEATURES`. */
export function featuresOf(evidence: Evidence, files: readonly number[]): Float32Array {
  const features = new Float32Array(files.length * FEATURES.length);
  const valuesOf = (signal: Signal) => files.map((file) => valueOf(evidence, signal, file));
  const [tests, known] = [valuesOf('test'), valuesOf('known')];
  const measure = { value: 0, best: 0, bestOfKind: 0, test: 0, known: 0, traits: traitsOf(evidence.clues) };
  let position = 0;
  for (const [signal, ...forms] of FORMS_OF) {
    const values = valuesOf(signal);
    const bests = [0, 1].map((test) => Math.max(0, ...values.filter((_, row) => tests[row] === test)));
    measure.best = Math.max(...bests);
    values.forEach((value, row) => {
      if (value === 0) return;
      measure.value = value;
      measure.test = sure(tests[row]);
      measure.known = sure(known[row]);
      measure.bestOfKind = bests[measure.test] ?? value;
      forms.forEach((form, at) => (features[row * FEATURES.length + position + at] = FORMS[form](measure)));
    });
    position += forms.length;
  }
  return features;
}
