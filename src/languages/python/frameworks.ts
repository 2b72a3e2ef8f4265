// How Python's frameworks and runners reach code that nothing calls.
import { matching, nodes, type SignRule, withField } from '../sign-rule.ts';

const DJANGO = /\b(?:django|rest_framework)\b/;
const definitions = (type: string) => `(module [(${type}) @it (decorated_definition (${type}) @it)])`;
const extending = (base: RegExp) =>
  `(class_definition superclasses: (argument_list . (_) @_b .) ${matching('_b', base)}) @it`;

const django: SignRule[] = [
  // Start-up loads these in every installed application, and creates the test database.
  {
    kind: 'offer',
    key: 'all',
    hint: DJANGO,
    path: /(?:^|\/)(?:models|apps|admin|urls|migrations\/\w+|templatetags\/\w+)(?:\/__init__)?\.py$/,
  },
  { kind: 'offer', key: 'all', hint: /^(?:INSTALLED_APPS|ROOT_URLCONF)\b/m },
  { kind: 'offer', key: 'all', hint: DJANGO, query: extending(/\b(?:AppConfig|Migration)$/) },
  {
    kind: 'offer',
    key: 'templates',
    hint: /\bLibrary\(/,
    query: '(module (decorated_definition (function_definition) @it))',
  },
  {
    kind: 'offer',
    key: 'django admin',
    hint: DJANGO,
    path: /(?:^|\/)admin(?:\/\w+)?\.py$/,
    query: definitions('class_definition'),
  },
  {
    kind: 'ask',
    key: 'django admin',
    hint: /admin/,
    query: nodes('string', /^\w?["'](?:[^\s"']*\/\w*admin\w*\/|\w*admin:)/),
  },
  {
    kind: 'ask',
    key: 'django admin',
    hint: /_registry|run_checks/,
    query: nodes('attribute', /\.(?:_registry|run_checks)$/),
  },
  {
    kind: 'offer',
    key: 'django command',
    path: /(?:^|\/)management\/commands\/\w+\.py$/,
    query: definitions('class_definition'),
  },
  {
    kind: 'ask',
    key: 'django command',
    hint: /call_command|execute_from/,
    query: withField('call', 'function', /[\w.]*(?:call_command|execute_from_command_line)/),
  },
  {
    kind: 'hooks',
    key: '^(?:_\\w*|a?(?:save|delete|refresh_from_db)|save_base|(?:full_)?clean(?:_fields)?|validate_\\w+|from_db|check|natural_key|get_\\w+_display|serializable_value|\\w+_error_message)$',
    hint: DJANGO,
    query: extending(/^(?:models\.)?Model$/),
  },
  {
    kind: 'hooks',
    key: '^(?:_\\w*|get_(?:queryset|by_natural_key)|a?(?:get|create|update|delete|count|exists|first|last|(?:get|update)_or_create|bulk_\\w+)|all|filter|exclude|order_by|contribute_to_class|check|deconstruct)$',
    hint: DJANGO,
    query: extending(/^(?:models\.)?(?:Manager|QuerySet)\b/),
  },
  // A model's objects also come from the database.
  {
    kind: 'makes',
    hint: DJANGO,
    query: `(class_definition superclasses: (_) @it ${matching('it', /\b(?:Model|Abstract\w*User)\b/)})`,
  },
  // A tag or a filter may be registered under another name.
  {
    kind: 'lookup',
    hint: /\bLibrary\(|template_(?:filter|global|test)/,
    query: nodes('call', /^[\w.]*(?:filter|tag|template_global|template_test)\([^]*["']/),
  },
  // These list members by name: `list_display = ["title"]`, `fields = ["total"]`.
  { kind: 'lookup', hint: DJANGO, query: extending(/(?:Admin|Inline|Serializer|ModelForm|Sitemap|Feed)$/) },
];

/** An annotation is where a dependency is injected, and where a model is made and validated. */
const fastapi: SignRule[] = [
  { kind: 'makes', hint: /^\s*(?:from|import) (?:fastapi|pydantic|sqlmodel|ninja|litestar)/m },
  { kind: 'redirect', hint: /RedirectResponse\(/, query: withField('call', 'function', /[\w.]*RedirectResponse/) },
];

const flask: SignRule[] = [
  // pytest-flask builds its fixtures from the one named `app`.
  { kind: 'offer', key: 'flask app', hint: /\bdef app\(/, query: nodes('function_definition', /^def app\(/) },
  {
    kind: 'ask',
    key: 'flask app',
    hint: /\b(?:client|live_server)\b/,
    query: nodes('function_definition', /^def test\w*\([^)]*\b(?:client|live_server)\b/),
  },
  // A filter, test or global of the templates.
  {
    kind: 'offer',
    key: 'templates',
    hint: /template_(?:filter|global|test)/,
    query: `(decorated_definition . (decorator) @_d (function_definition) @it ${matching('_d', /template_(?:filter|global|test)\b/)})`,
  },
];

const mounts: SignRule = {
  kind: 'attaches',
  key: 'mount',
  hint: /include_router|register_blueprint/,
  query: `(module (expression_statement) @it ${matching('it', /^\w+\.(?:include_router|register_blueprint)\(/)})`,
};

/** Alembic, and other tools that run a folder of scripts. */
const migrations: SignRule[] = [
  {
    kind: 'offer',
    key: 'all',
    hint: /^down_revision\b/m,
    query: nodes('function_definition', /^def (?:up|down)grade\(/),
  },
];

const click: SignRule[] = [
  {
    kind: 'hooks',
    key: '^(?!(?:command|group|result_callback)$)',
    hint: /\bclick\b/,
    query: extending(/^click\.Group$/),
  },
  {
    kind: 'wraps',
    hint: /@click\./,
    query: `(decorated_definition . (decorator) @_d (function_definition) @it ${matching('_d', /^@click\./)})`,
  },
];

/** pytest-docker starts a compose file that it finds by itself. */
const compose: SignRule = { kind: 'ask', key: 'compose', hint: /\bdocker_(?:services|ip)\b/ };

const EXAMPLE = /^[ \t]*>>> .*(?:\n[ \t]*(?!"""|''')\S.*)*/gm;
const PYTEST_SETTINGS = /(?:^|\/)(?:pyproject\.toml|\.?pytest\.(?:ini|toml)|tox\.ini|setup\.cfg)$/;

const doctests: SignRule[] = [
  { kind: 'example', key: 'doctest py', hint: />>> /, pattern: EXAMPLE },
  { kind: 'ask', key: 'doctest py', path: PYTEST_SETTINGS, hint: /^[^#\n]*--x?doctest-modules/m },
  // pytest collects these with no setting.
  { kind: 'example', path: /(?:^|\/)test[^/]*\.txt$/, hint: />>> /, pattern: EXAMPLE },
  ...['rst', 'md', 'txt'].flatMap((ending): SignRule[] => [
    { kind: 'example', key: `doctest ${ending}`, path: new RegExp(`\\.${ending}$`), hint: />>> /, pattern: EXAMPLE },
    {
      kind: 'ask',
      key: `doctest ${ending}`,
      path: PYTEST_SETTINGS,
      hint: new RegExp(`^[^#\\n]*--doctest-glob[^.\\n]*\\.${ending}`, 'm'),
    },
  ]),
];

const behave: SignRule = {
  kind: 'step',
  hint: /behave|pytest_bdd/,
  query: `(decorated_definition (decorator (call function: (_) @_f arguments: (_ . (_) @text))) (function_definition) @it
    ${matching('_f', /(?:^|\.)(?:[gG]iven|[wW]hen|[tT]hen|[sS]tep)$/)})`,
};

export const FRAMEWORKS = [
  ...django,
  ...fastapi,
  ...flask,
  ...migrations,
  ...doctests,
  mounts,
  compose,
  behave,
  ...click,
];
