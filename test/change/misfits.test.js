// What will break beyond a count of arguments, and what only looks as if it would.
import assert from 'node:assert/strict';
import { it } from 'node:test';
import { answerBothWays, breaksOf } from './both-sides.js';

/** The lines that end in a comment "breaks" must be the misfits, on both sides of the index. */
async function assertMisfits(files, changes) {
  const { before } = await answerBothWays(files, changes);
  const expected = Object.entries(files).flatMap(([path, text]) =>
    text.split('\n').flatMap((line, at) => (/(?:#|\/\/) breaks/.test(line) ? `${path}:${at + 1}` : [])),
  );
  const found = before.breaks.filter(({ misfit }) => misfit).map(({ file, line }) => `${file}:${line}`);
  assert.deepEqual(found.sort(), expected.sort(), before.breaks.map(({ line, why }) => `${line} ${why}`).join('\n'));
  return before;
}
const replaced = (text, ...pairs) =>
  pairs.reduce((result, [old, fresh]) => {
    assert.ok(result.includes(old), old);
    return result.replace(old, fresh);
  }, text);

it('Python: shifted and mistyped arguments, fields of records, and coroutines', async () => {
  const lib = `from dataclasses import dataclass
from pydantic import BaseModel

@dataclass
class Crate:
    label: str
    weight: int = 0

@dataclass
class Pallet:
    code: str

class Order(BaseModel):
    item: str

class Shelf:
    level = column()
    def lift(self):
        self.level = 1  # breaks

def pad(text, width=8): ...
def wait(seconds: str): ...
def stock(item): ...
def own():
    return Crate("a", weight=1)  # breaks
`;
  const app = `from lib import Crate, Order, Pallet, Shelf, pad, stock, wait

def run(span: str, char):
    Crate("a", weight=2)  # breaks
    Crate("a", 2)
    Pallet("p")  # breaks
    Order(item="x")  # breaks
    Shelf().level  # breaks
    pad("a", 3)  # breaks
    pad("a", char)
    pad("a", width=3)
    wait("3")  # breaks
    wait(span)  # breaks
    wait(int(span))
    stock("a")  # breaks

async def later():
    return stock("b")
`;
  await assertMisfits(
    { 'lib.py': lib, 'app.py': app },
    {
      'lib.py': replaced(
        lib,
        ['weight: int', 'mass: int'],
        ['    code: str\n', '    code: str\n    slots: int\n'],
        ['    item: str\n', '    item: str\n    count: int\n'],
        ['text, width', 'text, char=" ", width'],
        ['seconds: str', 'seconds: float'],
        ['level = column', 'floor = column'],
        ['def stock', 'async def stock'],
      ),
      'app.py': ['return stock("b")', 'return await stock("b")'],
    },
  );
});

it('TypeScript: options, props, keys of an interface, promises and private members', async () => {
  const lib = `export interface Plan { hours: number; note?: string }
export function book(plan: Plan) {}
export function brew(options: { cups?: number; hot?: boolean }) {}
export const Badge = ({ text, tone }) => null;
export function size() { return { bytes: 1 }; }
export class Safe {
  open() {}
  test() { this.open(); }
}
`;
  const app = `import { Badge, book, brew, Safe, size } from './lib';

export function run() {
  book({ hours: 1 }); // breaks
  brew({ cups: 2 }); // breaks
  brew({ hot: true });
  const a = <Badge text="new" />; // breaks
  const b = <Badge tone="red" />;
  const found = size(); // breaks
  console.log(found.bytes);
  size();
  new Safe().open(); // breaks
}
export const later = async () => (await size()).bytes;
`;
  const changed = replaced(
    lib,
    ['hours', 'minutes'],
    ['cups', 'mugs'],
    ['{ text', '{ label'],
    ['function size', 'async function size'],
    ['  open', '  private open'],
  );
  await assertMisfits({ 'lib.ts': lib, 'app.tsx': app }, { 'lib.ts': changed });
});

it('JavaScript: an argument may be missing or left over unless the body needs it, and a guess proves nothing', async () => {
  const lib = `export function greet(name) { return name; }
export function mail(to) { return to; }
export function log(line, level) { return line; }
export class Fake { sendParcel(to) {} }
`;
  const app = `import { greet, log, mail } from './lib.js';
greet('a');
mail('a'); // breaks
log('a', 1);
export const ship = (post) => post.sendParcel('a');
`;
  const changed = replaced(
    lib,
    ['(name) { return name', '(name, style) { return style ? style.of(name) : name'],
    ['(to) { return to', '(to, body) { return body.length'],
    ['line, level', 'line'],
    ['sendParcel(to) {}', 'sendParcel(to, box) { box.close(); }'],
  );
  const answer = await assertMisfits({ 'lib.js': lib, 'app.js': app }, { 'lib.js': changed });
  assert.equal(answer.breaks.length, 4);
});

it('Java: lambdas, anonymous classes, overrides, records and narrowed access', async () => {
  const files = {
    'core/Rule.java': 'package core;\npublic interface Rule {\n  boolean holds(int n);\n}\n',
    'core/Sink.java': 'package core;\npublic interface Sink {\n  void put(int n);\n}\n',
    'core/Spot.java': 'package core;\npublic record Spot(int x) {}\n',
    'src/main/java/core/Gate.java':
      'package core;\npublic class Gate {\n  public void add(Rule rule) {}\n  public void lock() {}\n  public void tick() {}\n}\n',
    'src/test/java/core/Near.java':
      'package core;\nclass Near {\n  void run(Gate gate) { gate.lock(); gate.tick(); }\n}\n',
    'app/Bin.java':
      'package app;\nclass Bin implements core.Sink {\n  public void put(int n) {} // breaks\n}\nclass Door extends core.Gate {\n  void go() { tick(); }\n}\n',
    'app/App.java': `package app;
import core.*;
class App {
  void run(Gate gate) {
    gate.add(n -> n > 0); // breaks
    gate.add(new Rule() { public boolean holds(int n) { return true; } }); // breaks
    Runnable other = () -> {};
    gate.lock(); // breaks
    gate.tick(); // breaks
    new Spot(1); // breaks
  }
}
`,
  };
  await assertMisfits(files, {
    'core/Rule.java': ['(int n);\n', '(int n);\n  String title();\n'],
    'core/Sink.java': ['int n', 'int n, int m'],
    'core/Spot.java': ['int x', 'int x, int y'],
    'src/main/java/core/Gate.java': replaced(
      files['src/main/java/core/Gate.java'],
      ['public void lock', 'void lock'],
      ['public void tick', 'protected void tick'],
    ),
  });
});

it("a field's own accessors and the tests that call a changed body are marked as routine", async () => {
  const files = {
    'Pet.java':
      'class Pet {\n  int age = 1;\n  int getAge() {\n    return age;\n  }\n  int legs() {\n    return 4;\n  }\n}\n',
    'Vet.java': 'class Vet {\n  int see(Pet pet) { return pet.age + pet.legs(); }\n}\n',
    'src/test/java/PetTest.java': 'class PetTest {\n  @Test void walks() { new Pet().legs(); }\n}\n',
  };
  const { before } = await answerBothWays(files, {
    'Pet.java': replaced(files['Pet.java'], ['= 1', '= 2'], ['4', '3']),
  });
  const having = (routine) => breaksOf({ breaks: before.breaks.filter((one) => one.routine === routine) });
  assert.deepEqual(having(true), ['Pet.java#Pet.getAge', 'src/test/java/PetTest.java#PetTest.walks']);
  assert.deepEqual(having(undefined), ['Vet.java#Vet.see', 'Vet.java#Vet.see']);
});

it('a key that lost its field is found from either side, however deep its type is nested', async () => {
  const files = {
    'types.ts':
      'export type Guest = {\n  seat_no: string;\n};\nexport type Booking = { guest: Guest };\nexport type Order = { booking: Booking };\n',
    'api.ts': "import type { Order } from './types';\nexport function send(order: Order) {}\n",
    'desk.ts':
      "import { send } from './api';\nexport const book = () => send({ booking: { guest: { seat_no: '1' } } });\n",
  };
  const { before } = await answerBothWays(files, { 'types.ts': ['seat_no', 'seat'] });
  assert.deepEqual(breaksOf(before), ['!desk.ts#book']);
});

it('TypeScript: the declared type of a function decides what calls must pass', async () => {
  const lib = `import type { Far } from './far';
type Near = (a: number, b?: number) => void;
interface Both { (a: number): void; (a: number, b: number): void }
export class Desk {
  serve: (a: number, b?: number) => void = (a) => {};
}
export const far: Far = (a) => {};
export const near: Near = (a) => {};
export const both: Both = (a) => {};
export const cast = ((a) => {}) as Near;
export const checked = ((a) => {}) satisfies Near;
export const strict: (c: number) => void = () => {};
type Aliased = (c: number) => void;
export const aliased: Aliased = () => {};
`;
  const files = {
    'far.ts': 'export type Far = (a: number, b?: number) => void;\n',
    'lib.ts': lib,
    'app.ts': `import { Desk, aliased, both, cast, checked, far, near, strict } from './lib';
new Desk().serve(1);
far(1);
near(1);
both(1);
cast(1);
checked(1); // breaks
strict(1); // breaks
aliased(1); // breaks
`,
  };
  await assertMisfits(files, {
    'lib.ts': lib.replaceAll('(a) =>', '(a, b) =>').replaceAll('(c: number)', '(c: number, d: number)'),
  });
});
