import { PINS } from './graph/check-out.js';
import { SUITES, sourceOf } from './suites.js';

const TRACED = [
  'encode/httpx',
  'pallets/flask',
  'pallets/click',
  'pallets/jinja',
  'pallets/werkzeug',
  'encode/starlette',
];

/**
 * The commands behind the accuracy figures in docs/, each a script of this folder with its arguments.
 * A part that `needs` an option is skipped without it.
 */
export function partsFor(options) {
  const passOn = (...names) => names.flatMap((name) => (options[name] ? [`--${name}`, options[name]] : []));
  const clones = passOn('clones');
  const pinned = (name) => [
    sourceOf(name, options.clones),
    '--commit',
    [...SUITES.test, ...SUITES.fit].find(({ repository }) => repository === name).commit,
  ];
  const againstTsc = (name, within) => ['compilers.js', name, '--within', within, ...passOn('clones', 'typescript')];
  const measured = Object.keys(PINS).filter((name) => name !== 'vitsalis/PyCG');
  return [
    { name: 'files', runs: [['files.js', '--only', 'history', ...clones]] },
    { name: 'labgo', runs: [['files.js', '--only', 'labgo', ...passOn('clones', 'labgo')]] },
    { name: 'reviewers', runs: [['reviewers/measure.js', ...clones]] },
    { name: 'vectors', needs: 'model-in', runs: [['vectors/run.js', ...passOn('clones', 'model-in')]] },
    { name: 'risk', runs: [['risk.js', ...clones]] },
    { name: 'whole', runs: [['commits.js', ...clones]] },
    { name: 'resolution', runs: measured.map((name) => ['resolution.js', name, ...clones]) },
    { name: 'pycg', runs: [['pycg.js', ...clones]] },
    { name: 'go', runs: ['gin-gonic/gin', 'golang/net'].map((name) => ['compilers.js', name, '--go', ...clones]) },
    { name: 'java', runs: ['jhy/jsoup', 'junit-team/junit4'].map((name) => ['java/compare.js', name, ...clones]) },
    {
      name: 'typescript',
      needs: 'typescript',
      runs: [againstTsc('honojs/hono', '^src/'), againstTsc('colinhacks/zod', '^packages/zod/src/')],
    },
    {
      name: 'breaks',
      runs: [['breaks/run.js', ...pinned('honojs/hono'), '--project', 'tsconfig.spec.json', ...passOn('modules')]],
    },
    { name: 'commits', runs: SUITES.test.map(({ repository }) => ['breaks/history.js', ...pinned(repository)]) },
    {
      name: 'mutations',
      needs: 'python',
      runs: [
        ['mutations/run.js', ...pinned('pallets/flask'), ...passOn('python')],
        ...TRACED.map((name) => ['mutations/traced.js', ...pinned(name), ...passOn('python')]),
      ],
    },
  ];
}
