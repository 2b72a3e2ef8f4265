// Would similarity of meaning add to the file ranker? Its score is refitted with the similarities beside it.
import { changeFor } from '../../src/evals/ask.ts';
import { fitChoices } from '../../src/model/choice-model.ts';
import { gatherEvidence } from '../../src/impact/rank/evidence.ts';
import { dot } from '../../src/model/logistic.ts';
import { scoreFiles } from '../../src/impact/rank/rank-files.ts';
import { mean } from '../../src/evals/score.ts';
import { splitSymbolId } from '../../src/model/symbol-id.ts';

const CANDIDATES = 40;
const BUDGET = 8;
const EVERY_SYMBOL = 100_000;

async function queriesOf({ snapshot }, seed, { diff, title }) {
  const source = (await snapshot.texts([seed])).get(seed);
  const lines = diff?.match(/(?<=^[+-](?!\+\+|--)).*/gm)?.join('\n');
  return (diff ? [source, title, lines] : [source]).map((text) => text?.trim() || seed);
}

/** A row for each candidate: the ranker's score, then its best and mean similarity to each query. */
export async function rankingCase(repository, { seed, expected }, request) {
  const { snapshot } = repository;
  const byQuery = [];
  for (const query of await queriesOf(repository, seed, request)) {
    const neighbors = await repository.nearest(query, EVERY_SYMBOL);
    byQuery.push(Map.groupBy(neighbors, ({ symbol }) => splitSymbolId(symbol).path));
  }
  const scored = scoreFiles(gatherEvidence(snapshot, await changeFor(repository, request)), 'files');
  const candidates = scored.slice(0, CANDIDATES).map(({ file, score }) => {
    const { path } = snapshot.graph.files[file];
    const similarities = byQuery.flatMap((byPath) => {
      const own = byPath.get(path)?.map(({ similarity }) => similarity) ?? [0];
      return [Math.max(...own), mean(own)];
    });
    return { right: expected.includes(path), row: [(score - scored[0].score) / 5, ...similarities] };
  });
  return {
    rows: candidates.map(({ row }) => row),
    right: candidates.map(({ right }) => right),
    wanted: expected.length,
    weight: 1,
  };
}

function recall({ rows, right, wanted }, weights) {
  const order = [...rows.keys()].sort((a, b) => dot(weights, rows[b]) - dot(weights, rows[a]));
  return (100 * order.slice(0, BUDGET).filter((row) => right[row]).length) / wanted;
}

/** Each case's recall without and with vectors. A repository is scored with the weights fitted on the others. */
export const recallPairs = (cases) =>
  [...Map.groupBy(cases, ({ name }) => name)].flatMap(([name, own]) => {
    const others = cases.filter((other) => other.name !== name);
    const weights = fitChoices(
      others,
      own[0].rows[0].map(() => 0),
    );
    return own.map((each) => [recall(each, [1]), recall(each, weights)]);
  });
