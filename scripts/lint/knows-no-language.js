// A lint rule for src/impact: its code names no language, framework, runner, manifest or file extension.
// Knowledge of one of them belongs in src/languages, src/runners or src/contracts. Comments may give examples.

const NAMES = `
  python javascript typescript java kotlin scala groovy golang rust ruby php csharp cpp jvm deno nodejs
  django flask fastapi spring nestjs nextjs fastify hono rails laravel aspnet react vue svelte angular
  pytest unittest conftest doctest doctests vitest jest mocha playwright cypress cucumber gherkin junit testng
  rspec minitest phpunit ctest nextest cargo maven gradle dotnet npm npx pnpm yarn poetry pip pyproject
  tsconfig gemfile makefile dockerfile`;
const EXTENSIONS = `
  py pyi js jsx mjs cjs ts tsx mts cts java kt kts scala groovy go rs rb php cs c h cc cpp hpp
  json toml yaml yml xml lock mod md rst txt html css sql proto feature sh`;

const words = (text) => text.trim().split(/\s+/);
const names = new Set(words(NAMES));
const extension = `(?:${words(EXTENSIONS).join('|')})(?![\\w-])`;
/** `.py` in a string; `\.py` or `\.(py|rb)` in a pattern. */
const EXTENSION = { text: new RegExp(`\\.${extension}`), pattern: new RegExp(`\\\\\\.(?:\\((?:\\?:)?)?${extension}`) };

const nameIn = (text) => text.split(/[^A-Za-z]+|(?<=[a-z])(?=[A-Z])/).find((word) => names.has(word.toLowerCase()));

const rule = {
  create(context) {
    const check = (node, text, extensions) => {
      const found = nameIn(text) ?? extensions?.exec(text)?.[0];
      const message = `src/impact may not know "${found}". Move it to a language, a runner or a contract.`;
      if (found) context.report({ node, message });
    };
    return {
      Identifier: (node) => check(node, node.name),
      TemplateElement: (node) => check(node, node.value.raw, EXTENSION.text),
      Literal(node) {
        if (node.regex) check(node, node.regex.pattern, EXTENSION.pattern);
        else if (typeof node.value === 'string')
          check(node, node.value, node.parent.source === node ? undefined : EXTENSION.text);
      },
    };
  },
};

export default { meta: { name: 'aftershock' }, rules: { 'knows-no-language': rule } };
