import type { Conventions } from '../conventions.ts';
import { launches, matching, nodes } from '../sign-rule.ts';
import { FRAMEWORKS } from './frameworks.ts';
import { calls } from './calls.ts';
import { guardsIn } from './guards.ts';

export const conventions: Conventions = {
  calls,
  guardsIn,
  forwarders: ['__getattr__', '__getattribute__'],
  manifest: /pyproject\.toml|setup\.(?:py|cfg)/,
  build:
    /Pipfile|environment\.ya?ml|\.python-version|(?:[^/]*(?:requirements|constraints)|requirements[^/]*\/)[^/]*\.(?:txt|in)/,
  buildScript: /setup\.py|noxfile\.py/,
  runner: /\.?pytest\.(?:ini|toml)|tox\.ini/,
  tool: /\.flake8|\.?ruff\.toml/,
  loadsByImport: true,
  classBodiesRun: true,
  bindsLate: true,
  makesByName: true,
  namesInStrings: true,
  packageFile: '__init__.py',
  heirHook: '__init_subclass__',
  moduleFallback: '__getattr__',
  // Streams, serializers, mappings and logging filters.
  protocols:
    /^(?:read(?:1|into|lines?)|writelines|seek|tell|fileno|(?:read|writ|seek)able|dumps?|loads?|keys|items|filter)$/,
  audienceOf(path) {
    if (/(?:^|\/)conftest\.py$/.test(path)) return { within: 'below', onlyTests: true };
    return /(?:^|\/)__init__\.py$/.test(path) ? { within: 'below' } : undefined;
  },
  programsOf: (module) => ['.py', '/__main__.py'].map((ending) => module.replaceAll('.', '/') + ending),
  signs: [
    launches(
      /subprocess/,
      'call',
      'function',
      /subprocess\.(?:run|Popen|call|check_\w+)|Popen|check_output|check_call|[\w.]*create_subprocess_\w+/,
    ),
    launches(/pexpect|runpytest/, 'call', 'function', /pexpect\.spawn|.*\.runpytest\w*/),
    { ...launches(/playwright|webdriver/, 'call', 'function', /.*\b(?:page\.goto|driver\.get)/), key: 'browser' },
    {
      kind: 'lookup',
      hint: /getattr|methodcaller|attrgetter/,
      query: `(call function: (_) @_f ${matching('_f', /(?:^getattr|methodcaller|attrgetter)$/)}) @it`,
      except: /^getattr\([^,]*,\s*["']\w+["']\s*[,)]/,
    },
    {
      kind: 'lookup',
      hint: /globals\(\)|vars\(|__dict__|getmembers|\bdir\(/,
      query: nodes(
        'call subscript',
        /^(?:globals\(\)|vars\([\w.]+\)|[\w.]+\.__dict__)(?:\[|\.get\()|^(?:inspect\.getmembers|dir)\(/,
      ),
    },
    {
      kind: 'program',
      hint: /__main__/,
      query: `(if_statement condition: (_) @_c consequence: (_) @it ${matching('_c', /^(?![^]*\b(?:or|not|if)\b)(?:[^]* and )?\(?__name__ == .__main__.\)?(?: and [^]*)?$/)})`,
    },
    {
      kind: 'program',
      hint: /TYPE_CHECKING/,
      query: `(if_statement condition: (_) @_c consequence: (_ (class_definition) @it) ${matching('_c', /^(?:\w+\.)?TYPE_CHECKING$/)})`,
    },
    {
      kind: 'attaches',
      hint: /^\w+\.\w+(?: =|\.)/m,
      query: `(module (expression_statement) @it ${matching('it', /^\w+(?:\.\w+)+(?: = |\.(?:append|insert|add|extend)\()/)})`,
    },
    {
      kind: 'attaches',
      key: 'table',
      hint: /^(?:\w+| {4}_?[A-Z][A-Z_\d]+)(?:\[.*\] = |\.(?:pop|update|append|extend|add)\()/m,
      query: `(module [(expression_statement) @it (if_statement (block (expression_statement) @it))]
        ${matching('it', /^\w+(?:(?:: [^=]+)? = [[{]|\[.*\] = |\.(?:pop|update|append|extend|add)\()/)})`,
    },
    {
      kind: 'wrapper',
      hint: /wraps\(|update_wrapper\(/,
      query: `(decorated_definition (decorator) @_d (function_definition) @it ${matching('_d', /^@(?:\w+\.)?wraps\(/)})
        (block [(function_definition) @it (decorated_definition (function_definition) @it)] . (return_statement) @_r ${matching('_r', /^return (?:[\w.]*cast\([^,]+,\s*)?(?:\w+\.)?update_wrapper\(/)})`,
    },
    // Overloads are written for callers, and hide which decorator is the outermost.
    { kind: 'wraps', hint: /@(?:\w+\.)?overload\b/, query: nodes('decorator', /^@(?:\w+\.)?overload$/) },
    ...FRAMEWORKS,
  ],
};
