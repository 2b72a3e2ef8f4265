import assert from 'node:assert/strict';
import { test } from 'node:test';
import { resolved, testUses } from '../support/resolved.js';

const KILN = {
  'kiln.ts': `
    export class Kiln { fire() {} }
    export class Gun { fire() {} }`,
};

testUses(
  'each kind of use has its relation',
  {
    'a.tsx': `
    const LIMIT = 900
    enum Cone { Low, High }
    function logged(target: unknown) {}
    function cool() {}
    function Door() { return <div /> }
    function div() {}
    class Kiln { constructor() {} get heat() { return LIMIT } }
    class Gas extends Kiln { @logged light() {} }
    function fire(spare: Kiln) { setTimeout(cool, new Kiln().heat + Cone.High); return <Door></Door> }`,
  },
  {
    'a.tsx#LIMIT': ['a.tsx#Kiln.heat reads'],
    'a.tsx#Cone.High': ['a.tsx#fire reads'],
    'a.tsx#logged': ['a.tsx#Gas.light decorates'],
    'a.tsx#cool': ['a.tsx#fire references'],
    'a.tsx#Door': ['a.tsx#fire renders'],
    'a.tsx#div': [],
    'a.tsx#Kiln': ['a.tsx#Gas inherits', 'a.tsx#fire annotates', 'a.tsx#fire constructs'],
    'a.tsx#Kiln.constructor': ['a.tsx#fire'],
    'a.tsx#Kiln.heat': ['a.tsx#fire reads'],
  },
);

testUses(
  'parameters, patterns and blocks shadow, and declarations are hoisted',
  {
    'a.js': `
    function parameter(glaze) { glaze() }
    function pattern({ jobs: [glaze] }) { glaze() }
    function caught() { try {} catch (glaze) { glaze() } }
    function loop(jobs) { for (const glaze of jobs) glaze() }
    function hoistedVar(job) { if (job) { var glaze = job } glaze() }
    function afterBlock() { { const glaze = 1 } glaze() }
    function inner() { glaze(); function glaze() {} }
    const callback = () => [].map(() => glaze())
    function glaze() {}`,
  },
  { 'a.js#glaze': ['a.js#afterBlock', 'a.js#callback'], 'a.js#callback': [], 'a.js#inner.glaze': ['a.js#inner'] },
);

testUses(
  'builtins and outside packages are linked to no namesake',
  {
    'store.ts': 'export function fetch() {}\nexport function join() {}\nexport class Shelf { get() {} trim() {} }',
    'a.ts': `
    import path from 'node:path'
    import { join } from 'lodash'
    export function save(all: Map<string, string>) { fetch('u'); join(); path.join(); all.get('a').trim(); Object.keys(save)[0].trim() }`,
  },
  {
    'store.ts#fetch': [],
    'store.ts#join': [],
    'store.ts#Shelf.get': [],
    '?get': [],
    '?join': [],
    '?trim': [],
    '?fetch': [],
  },
);

testUses(
  'a member of an unknown receiver is kept by name',
  {
    ...KILN,
    'a.ts': `
    import { Kiln } from './kiln'
    import { wrap, make, type Box } from 'outer'
    function untyped(kiln: any) { kiln.fire() }
    function loaded(name: string) { require(name).fire() }
    async function imported(name: string) { (await import(name)).fire() }
    function handedBack() { wrap(new Kiln()).fire() }
    function ofType() { make<Kiln>().fire() }
    function boxed(box: Box<Kiln>) { box.content.fire() }
    type Inner<T> = T extends (k: infer K) => void ? K : never
    function inferred(k: Inner<(k: Kiln) => void>) { k.fire() }
    function ambient(k: DeclaredElsewhere) { k.fire() }
    function filled(k) { k.add(k); k.fire() }
    function defaulted(k) { if (!k) k = []; k.fire() }
    function picked<T extends { a: Kiln }>(one: T[keyof T]) { one.fire() }`,
  },
  {
    'kiln.ts#Gun.fire': [],
    '?fire': [
      'untyped',
      'loaded',
      'imported',
      'handedBack',
      'ofType',
      'boxed',
      'inferred',
      'ambient',
      'filled',
      'defaulted',
      'picked',
    ].map((name) => `a.ts#${name}`),
  },
);

testUses(
  'members are inherited, overridden and implemented',
  {
    'a.ts': `
    interface Hot { fire(): void }
    abstract class Base implements Hot { constructor() {} fire() {} static make() {} }
    class Kiln extends Base { constructor() { super() } fire() { super.fire() } }
    const Vented = <T extends new () => object>(Parent: T) => class extends Parent { vent() {} }
    class Gas extends Vented(Kiln) { run() { this.vent(); this.fire() } }
    const torch: Hot = { fire() {} }
    function use(hot: Hot) { hot.fire(); Kiln.make() }`,
  },
  {
    'a.ts#Hot.fire': ['a.ts#use', 'a.ts#Base.fire overrides', 'a.ts#torch.fire overrides'],
    'a.ts#Base.fire': ['a.ts#Kiln.fire', 'a.ts#Kiln.fire overrides'],
    'a.ts#Base.constructor': ['a.ts#Kiln.constructor'],
    'a.ts#Base.make': ['a.ts#use'],
    'a.ts#Kiln': ['a.ts#Gas references', 'a.ts#Gas inherits', 'a.ts#use references'],
    'a.ts#Kiln.fire': ['a.ts#Gas.run'],
  },
);

testUses(
  'the keys of an object literal use the fields of the type that it must have',
  {
    'a.ts': `
    interface Options { heat: number; hours?: number; vent: { open: boolean } }
    interface Other { heat: number }
    function fire(options: Options) {}
    function argument(hours: number) { fire({ heat: 1, hours }) }
    function result(): Options { return { heat: 1 } }
    function declared() { const all: Options[] = [{ heat: 1 }] }
    const again: typeof fire = (options) => {}
    function nested() { again({ vent: { open: true } }) }
    function loose() { return { heat: 1 } }`,
  },
  {
    'a.ts#Options.heat': ['a.ts#argument reads', 'a.ts#result reads', 'a.ts#declared reads'],
    'a.ts#Options.hours': ['a.ts#argument reads'],
    'a.ts#Options.vent': ['a.ts#nested reads'],
    'a.ts#Other.heat': [],
  },
);

testUses(
  'prototypes, namespaces and objects hold members',
  {
    'a.js': `
    function Kiln() { this.door = new Door() }
    Kiln.prototype.fire = function () { this.cool(); this.door.shut() }
    Kiln.prototype.cool = function () {}
    function Door() {}
    Door.prototype = { shut() {} }
    Object.assign(Door.prototype, { open() { this.shut() } })
    Object.defineProperties(Kiln.prototype, { heat: { get() { return this.cool() } } })
    const tools = { brush() {}, paint() { this.brush() } }
    function work() { new Kiln().fire(); tools.paint(); tools.brush.call(null); new Door().open() }`,
    'b.ts':
      'namespace Shop { export namespace Back { export function sweep() {} } }\nfunction work() { Shop.Back.sweep() }',
  },
  {
    'a.js#Kiln.fire': ['a.js#work'],
    'a.js#Kiln.cool': ['a.js#Kiln.fire', 'a.js#Kiln.heat'],
    'a.js#Door.shut': ['a.js#Kiln.fire', 'a.js#Door.open'],
    'a.js#Door.open': ['a.js#work'],
    'a.js#tools.brush': ['a.js#tools.paint', 'a.js#work references'],
    'b.ts#sweep': ['b.ts#work'],
  },
);

testUses(
  'a spy patches what it names',
  {
    ...KILN,
    'a.test.ts': `import { Kiln } from './kiln'\ntest('a', () => { vi.spyOn(Kiln.prototype, 'fire') })`,
  },
  { 'kiln.ts#Kiln.fire': ['a.test.ts#<module> patches'], 'kiln.ts#Gun.fire': [] },
);

test('a type alias that leads back to itself ends', async () => {
  const { doubtsOf } = await resolved({
    'a.ts': 'type Loop = typeof Loop\ntype A = B\ntype B = A\nLoop.fire()\nlet a: A\na.cool()',
  });
  assert.deepEqual([doubtsOf('fire'), doubtsOf('cool')], [['a.ts#<module>'], ['a.ts#<module>']]);
});

testUses(
  'a JSDoc type that leads nowhere leaves its value unknown',
  {
    'a.js': '/** @param {Missing} k @param {{ a: 1 }} j */\nfunction a(k, j) { k.fire(); j.cool() }',
  },
  { '?fire': ['a.js#a'], '?cool': ['a.js#a'], '?Missing': [] },
);
