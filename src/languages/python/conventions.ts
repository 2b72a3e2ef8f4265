import { type Conventions, launches } from '../conventions.ts';
import { calls } from './calls.ts';

export const conventions: Conventions = {
  calls,
  forwarders: ['__getattr__', '__getattribute__'],
  manifest: /pyproject\.toml|setup\.(?:py|cfg)/,
  build:
    /Pipfile|environment\.ya?ml|\.python-version|(?:[^/]*(?:requirements|constraints)|requirements[^/]*\/)[^/]*\.(?:txt|in)/,
  buildScript: /setup\.py|noxfile\.py/,
  runner: /\.?pytest\.(?:ini|toml)|tox\.ini/,
  tool: /\.flake8|\.?ruff\.toml/,
  loadsByImport: true,
  classBodiesRun: true,
  makesByName: true,
  namesInStrings: true,
  packageFile: '__init__.py',
  moduleFallback: '__getattr__',
  // Streams, serializers, mappings and logging filters.
  protocols:
    /^(?:read(?:1|into|lines?)|writelines|seek|tell|fileno|(?:read|writ|seek)able|dumps?|loads?|keys|items|filter)$/,
  audienceOf(path) {
    if (/(?:^|\/)conftest\.py$/.test(path)) return { within: 'below', onlyTests: true };
    return /(?:^|\/)__init__\.py$/.test(path) ? { within: 'below' } : undefined;
  },
  signs: [
    launches(
      /subprocess/,
      'call',
      'function',
      /subprocess\.(?:run|Popen|call|check_\w+)|Popen|check_output|check_call|[\w.]*create_subprocess_\w+/,
    ),
    launches(/pexpect|runpytest/, 'call', 'function', /pexpect\.spawn|.*\.runpytest\w*/),
    launches(/playwright|webdriver/, 'call', 'function', /.*\b(?:page\.goto|driver\.get)/),
  ],
};
