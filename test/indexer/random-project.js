// Files of a project in several languages. Names come from small pools, so that files keep finding and losing each other.
import fc from 'fast-check';

const pick = (...values) => fc.constantFrom(...values);
const stem = pick('a', 'b', 'c');
const type = pick('Alpha', 'Beta', 'Gamma');
const name = pick('load', 'save', 'Make');
const lines = (...kinds) =>
  fc.array(fc.oneof(...kinds), { minLength: 2, maxLength: 6 }).map((all) => `${all.join('\n')}\n`);
const text = (strings, ...parts) =>
  fc.tuple(...parts).map((values) => strings.reduce((all, string, index) => all + values[index - 1] + string));

const pythonModule = text`${pick('', 'pkg.', '.')}${stem}`;
const python = lines(
  text`from ${pythonModule} import ${fc.oneof(type, name, pick('*'))}`,
  text`from pkg import ${fc.oneof(stem, type, name)}`,
  text`class ${type}(${type}):\n    def ${name}(self):\n        return self.${name}()`,
  text`def ${name}() -> ${type}:\n    return ${name}().${name}()`,
  text`def ${name}(value):\n    return ${type}()`,
  text`${name} = ${stem}.${name}()`,
  pick('', '# A comment', '__all__ = ["load", "Alpha"]', 'def half(typed,'),
);

const specifier = text`${pick('./', './', '../src/', '@app/', 'lib/')}${pick('a', 'b', 'c', 'index')}`;
const typescript = lines(
  text`import { ${type}, ${name} } from '${specifier}';`,
  text`export * from '${specifier}';`,
  text`export { ${name} as ${name} } from '${specifier}';`,
  text`export class ${type} extends ${type} { ${name}() { return this.${name}(); } }`,
  text`export function ${name}(value: ${type}): ${type} { return value.${name}().${name}(); }`,
  text`export const ${name} = () => ${name}().${name}();`,
  pick('', '// A comment'),
);

const go = text`package ${pick('p', 'p', 'q')}\nimport q "example.com/${pick('one', 'two')}/q"\n${lines(
  text`type ${type} struct { ${pick('', 'q.')}${type} }`,
  text`type ${type} interface { ${name}() }`,
  text`func (t ${type}) ${name}() { t.${name}() }`,
  text`func ${name}() ${type} { return ${pick('', 'q.')}${name}().${name}() }`,
)}`;

const java = text`package ${pick('p', 'q')};\nimport ${pick('p', 'q')}.*;\n${lines(
  text`class ${type} extends ${type} { ${type} ${name}() { return new ${type}().${name}(); } }`,
)}`;

const folder = pick('src', 'lib');

export const file = fc.oneof(
  { weight: 4, arbitrary: fc.tuple(text`${pick('', 'pkg/')}${pick('a', 'b', 'c', '__init__', 'test_a')}.py`, python) },
  { weight: 4, arbitrary: fc.tuple(text`${folder}/${pick('a', 'b', 'c', 'index', 'a/index')}.ts`, typescript) },
  { weight: 3, arbitrary: fc.tuple(text`${pick('p', 'q')}/${stem}.go`, go) },
  { weight: 2, arbitrary: fc.tuple(text`java/${pick('p', 'q')}/${type}.java`, java) },
);

export const configuration = fc.oneof(
  fc.tuple(
    pick('tsconfig.json'),
    text`{ "compilerOptions": { "baseUrl": ".", "paths": { "@app/*": ["${folder}/*"] } } }`,
  ),
  fc.tuple(pick('go.mod'), text`module example.com/${pick('one', 'two')}\n`),
  fc.tuple(text`${folder}/package.json`, text`{ "name": "${folder}", "exports": { "./*": "./${pick('*', 'a')}.ts" } }`),
  fc.tuple(pick('.mailmap'), text`${type} <author@example.com>\n`),
  fc.tuple(pick('.gitignore'), text`${stem}.*\n`),
);
