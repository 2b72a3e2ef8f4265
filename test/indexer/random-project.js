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
  text`def ${name}(flag=None):\n    if flag:\n        ${name}()\n    return ${name}(${pick('', '1', 'flag')})`,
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

const space = pick('P', 'Q');

const csharp = text`${pick('', 'global ')}using ${space};\nnamespace ${space};\n${lines(
  text`partial class ${type} : ${type} { public ${type} ${name}() => new ${type}().${name}(); }`,
  text`static class Extensions { public static ${type} ${name}(this ${type} value) => value.${name}(); }`,
)}`;

const php = text`<?php\nnamespace ${space};\n${lines(
  text`use ${space}\\${type};`,
  text`class ${type} extends ${type} { function ${name}(): ${type} { return (new ${type}())->${name}(); } }`,
  text`function ${name}(): ${type} { return ${name}()->${name}(); }`,
)}`;

const ruby = lines(
  text`require_relative '${stem}'`,
  text`class ${type} < ${type}\n  include ${space}\n  def ${name}()\n    ${type}.new.${name}()\n  end\nend`,
  text`module ${space}\n  def ${name}()\n    ${name}()\n  end\nend`,
);

const rust = lines(
  text`pub mod ${stem};`,
  text`pub use ${pick('crate', 'crate', 'one', 'two')}::${stem}::${fc.oneof(type, name, pick('*'))};`,
  text`pub struct ${type};`,
  text`impl ${type} { pub fn ${name}(&self) -> ${type} { self.${name}().${name}() } }`,
  text`pub fn ${name}() -> ${type} { ${name}().${name}() }`,
);

const cpp = lines(
  text`#include "${pick('', 'include/')}${stem}.h"`,
  text`struct ${type} : ${type} { virtual ${type} ${name}(); };`,
  text`${type} ${type}::${name}() { return ${name}().${name}(); }`,
  text`int ${name}(int value);`,
  text`int ${name}(int value) { return ${name}(value); }`,
);

const folder = pick('src', 'lib');
const at = (path, content) => fc.tuple(path, content);

const FILES = {
  python: at(text`${pick('', 'pkg/')}${pick('a', 'b', 'c', '__init__', 'test_a')}.py`, python),
  typescript: at(text`${folder}/${pick('a', 'b', 'c', 'index', 'a/index')}.ts`, typescript),
  go: at(text`${pick('p', 'q')}/${stem}.go`, go),
  java: at(text`java/${pick('p', 'q')}/${type}.java`, java),
  csharp: at(text`net/${pick('one', 'two')}/${stem}.cs`, csharp),
  php: at(text`php/${space}/${type}.php`, php),
  ruby: at(text`ruby/${stem}.rb`, ruby),
  rust: at(text`crate/${pick('src/lib', 'src/a', 'src/b', 'src/a/mod', 'src/a/c', 'tests/a')}.rs`, rust),
  cpp: at(fc.oneof(text`native/${pick('', 'include/')}${stem}.h`, text`native/${stem}.${pick('cc', 'c')}`), cpp),
};

/** A few languages at a time, so that a step is likely to touch what other files use. */
export const LANGUAGE_SETS = [
  ['python', 'typescript', 'go'],
  ['java', 'csharp', 'php'],
  ['ruby', 'rust', 'cpp'],
];

export const fileIn = (languages) => fc.oneof(...languages.map((language) => FILES[language]));

export const configuration = fc.oneof(
  fc.tuple(
    pick('tsconfig.json'),
    text`{ "compilerOptions": { "baseUrl": ".", "paths": { "@app/*": ["${folder}/*"] } } }`,
  ),
  fc.tuple(pick('go.mod'), text`module example.com/${pick('one', 'two')}\n`),
  fc.tuple(text`${folder}/package.json`, text`{ "name": "${folder}", "exports": { "./*": "./${pick('*', 'a')}.ts" } }`),
  fc.tuple(pick('crate/Cargo.toml'), text`[package]\nname = "${pick('one', 'two')}"\n`),
  fc.tuple(
    text`net/${pick('one', 'two')}/app.csproj`,
    text`<Project><ItemGroup><Using Include="${space}" /></ItemGroup></Project>`,
  ),
  fc.tuple(pick('.mailmap'), text`${type} <author@example.com>\n`),
  fc.tuple(pick('.gitignore'), text`${stem}.*\n`),
);
