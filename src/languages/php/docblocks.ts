/** A docblock, and the head of the method or property that follows it. */
const DOCUMENTED =
  /(\/\*\*(?:[^*]|\*(?!\/))*\*\/\s*)((?:#\[.*\]\s*)*(?:(?:public|protected|private|static|final|abstract|readonly|var)\s+)*)(function\s+&?\w+\s*\([^{;]*|(?:\??\w+\s+)?\$\w+)/g;
/** A type may hold spaces only inside its brackets. */
const TYPE = String.raw`((?:[^\s<{(]|<[^\n]*>|\{[^\n]*\}|\([^\n]*?\))+)`;
const [VAR, RETURN] = ['var', 'return'].map((tag) => new RegExp(String.raw`@${tag}\s+${TYPE}`));
const PARAM = new RegExp(String.raw`@param\s+${TYPE}\s+\$(\w+)`, 'g');
const LIST =
  /^(?:\(?(.+?)\)?\[\]|(?:array|list|iterable|non-empty-\w+|\\?(?:Generator|\w*Iterator|Traversable))<(?:[^,<]*,\s*)?(.+)>)(?:\|null)?$/;
const CLASS = /^(?:\\?[A-Z]\w*(?:\\\w+)*|self)$/;
/** `@var` before a statement gives the type of a local. */
const LOCAL = /(?<=[;{}]\s*)\/\*\*\s*@var\s+\??(\\?[A-Z][\w\\]*)(?:\|null)?\s+(\$\w+)\s*\*\/\s*(?=\$|foreach\b)/g;
/** A declared type that says less than a docblock can. */
const VAGUE = /^\??(?:array|iterable|mixed|object|\\?(?:Generator|\w*Iterator|Traversable))?$/;

/** The attribute for the classes in a documented type; none if it names no class or the declared type is as good. */
function attributeFor(documented: string | undefined, declared = ''): string {
  if (!documented || !VAGUE.test(declared.trim())) return '';
  const [, plain, generic] = LIST.exec(documented) ?? [];
  const element = plain ?? generic;
  const classes = (element ?? documented)
    .replace(/<.*>|\{.*\}|\(.*\)|\?/g, '')
    .split(/[|&]/)
    .map((name) => (name === '$this' || name === 'static' ? 'self' : name))
    .filter((name) => CLASS.test(name));
  return classes.length > 0 ? `#[__${element ? 'many' : 'one'}(${classes.join(',')})] ` : '';
}

function withParameterTypes(docblock: string, head: string): string {
  const types = new Map([...docblock.matchAll(PARAM)].map(([, type, name]) => [name, type]));
  return head.replace(
    /(?<=[(,]\s*)((?:\??\w+\s+)?)&?\$(\w+)/g,
    (parameter, declared: string, name: string) => attributeFor(types.get(name), declared) + parameter,
  );
}

function testAttributes(docblock: string): string {
  const uses = [...docblock.matchAll(/@(?:dataProvider|depends)\s+(\w+)/g)].map(([, name]) => `#[__uses('${name}')] `);
  const test = /@test\b/.test(docblock) ? '#[__test] ' : '';
  return uses.join('') + test + (/@(before|after)(Class)?\b/.test(docblock) ? '#[__setup] ' : '');
}

/**
 * Much PHP states its types, and marks its tests, only in docblocks, and comments are not in the tree. This repeats
 * those tags as attributes, on the line of what they describe.
 */
export function docblocksAsAttributes(text: string): string {
  return text
    .replace(LOCAL, '$&__var($2,$1); ')
    .replace(DOCUMENTED, (all, docblock: string, modifiers: string, head: string) => {
      if (!head.startsWith('function')) {
        const declared = head.slice(0, head.indexOf('$'));
        const isProperty = /\b(public|protected|private|var)\s/.test(modifiers);
        return isProperty ? docblock + attributeFor(VAR?.exec(docblock)?.[1], declared) + modifiers + head : all;
      }
      const result = attributeFor(RETURN?.exec(docblock)?.[1], /\)\s*:([^)]*)$/.exec(head)?.[1]);
      return docblock + result + testAttributes(docblock) + modifiers + withParameterTypes(docblock, head);
    });
}
