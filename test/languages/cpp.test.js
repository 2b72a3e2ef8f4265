import assert from 'node:assert/strict';
import { test } from 'node:test';
import { resolved, testUses } from '../support/resolved.js';

testUses(
  'a member that is defined outside its class sees the class and the scopes around it',
  {
    'mill.h': `
      namespace farm {
      int grain();
      class EXPORT Mill {
       public:
        explicit Mill(int sails);
        void grind() LOCKS_EXCLUDED(mu_);
        static int built;
       private:
        struct Stone;
        static void oil();
        Stone* stone_ GUARDED_BY(mu_);
      };
      }`,
    'mill.cc': `
      #include "mill.h"
      int farm::grain() { return 1; }
      int farm::Mill::built = 0;
      struct farm::Mill::Stone { void turn() { oil(); } };
      farm::Mill::Mill(int sails) : stone_(nullptr) { built++; }
      void farm::Mill::grind() { grain(); stone_->turn(); }`,
    'main.cc': '#include "mill.h"\nint main() { farm::Mill mill(4); mill.grind(); return farm::grain(); }',
  },
  {
    'mill.cc#Mill.grind': ['main.cc#main'],
    'mill.h#Mill.grind': ['main.cc#main', 'mill.cc#Mill.grind defines'],
    'mill.cc#Mill.Mill': ['main.cc#main'],
    'mill.cc#grain': ['main.cc#main', 'mill.cc#Mill.grind'],
    'mill.cc#Stone.turn': ['mill.cc#Mill.grind'],
    'mill.h#Mill.oil': ['mill.cc#Stone.turn'],
    'mill.h#Mill.built': ['mill.cc#Mill.Mill reads', 'mill.cc#Mill.built defines'],
    'mill.h#Mill.stone_': ['mill.cc#Mill.Mill reads', 'mill.cc#Mill.grind reads'],
  },
);

testUses(
  'names are found through namespaces, using and aliases, and an unnamed namespace stays in its file',
  {
    'units.h': 'namespace si::length { inline namespace v2 { int scale(); } }\nnamespace us { int scale(); }',
    'easy.h': '#include "units.h"\nusing namespace si::length;',
    'a.cc': '#include "units.h"\nusing si::length::scale;\nint a() { return scale(); }',
    'b.cc': '#include "units.h"\nnamespace len = si::length;\nint b() { return len::scale() + ::us::scale(); }',
    'c.cc': '#include "units.h"\nint c() { using namespace us; return scale(); }',
    'd.cc': 'namespace { int scale() { return 0; } }\nint d() { return scale(); }',
    'e.cc': '#include "easy.h"\nint e() { return scale(); }',
    'f.cc': '#include "units.h"\nnamespace si { int f() { return length::scale() + std::scale(); } }',
  },
  {
    'units.h#scale': ['a.cc#a', 'b.cc#b', 'e.cc#e', 'f.cc#f'],
    'units.h#us.scale': ['b.cc#b', 'c.cc#c'],
    'd.cc#scale': ['d.cc#d'],
  },
);

testUses(
  'overloads are told apart by the number and the types of their arguments',
  {
    'ink.h': 'struct Ink {};\nstruct Chalk {};',
    'ink.cc': '#include "ink.h"\nvoid draw(const Ink&) {}',
    'text.h': 'void draw(const std::string& text, int size = 1);',
    'dots.h': 'void draw(int count);',
    'chalk.h': '#include "ink.h"\nvoid draw(Chalk* chalk);\nvoid draw(const Ink& ink);',
    'main.cc': `
      #include "chalk.h"
      #include "dots.h"
      #include "text.h"
      void a() { draw("x"); }
      void b() { draw(3); }
      void c(Chalk chalk) { draw(&chalk); }
      void d() { draw(Ink()); }`,
  },
  { 'text.h#draw': ['main.cc#a'], 'dots.h#draw': ['main.cc#b'], 'ink.cc#draw': ['main.cc#d'] },
);

testUses(
  'only a virtual method is overridden, also where the keyword is left out',
  {
    'zoo.cc': `
      struct Animal { virtual void feed() = 0; void name(); Animal(int legs); };
      struct Bird : Animal { Bird() : Animal(2) {} void feed(); void name(); };
      struct Owl : public Bird { void feed() { Bird::feed(); } void feed(int mice); };`,
  },
  {
    'zoo.cc#Animal.feed': ['zoo.cc#Bird.feed overrides'],
    'zoo.cc#Bird.feed': ['zoo.cc#Owl.feed', 'zoo.cc#Owl.feed overrides'],
    'zoo.cc#Animal.name': [],
    'zoo.cc#Animal.Animal': ['zoo.cc#Bird.Bird'],
  },
);

const LAMP = `
  struct Lamp { Lamp(int watts = 1); Lamp& dim(); void light(); void reset(); int size(); static Lamp* find(); };
  struct Torch { void light(); };`;

for (const [how, code] of Object.entries({
  'a reference': 'void f(const Lamp& lamp) { lamp.dim().light(); }',
  auto: 'void f() { auto* lamp = Lamp::find(); lamp->light(); }',
  new: 'void f() { (new Lamp(2))->light(); }',
  'a variable that looks like a prototype': 'void f(int watts) { Lamp lamp(watts); lamp.light(); }',
  braces: 'void f() { Lamp{2}.light(); }',
  'a smart pointer': 'void f(std::unique_ptr<Lamp> lamp) { lamp->light(); lamp.reset(); }',
  make_shared: 'void f() { auto lamp = std::make_shared<Lamp>(3); (*lamp).light(); lamp.reset(); }',
  'a pointer of its own':
    'template <class T> struct Ref { T* operator->(); }; void f(Ref<Lamp> lamp) { lamp->light(); }',
  'a pointer to a container': 'void f(std::vector<Lamp*>* all) { all->size(); (*all)[0]->light(); }',
  'a loop': 'void f(std::vector<std::shared_ptr<Lamp>> all) { for (const auto& lamp : all) lamp->light(); }',
  'a structured binding': 'void f(std::map<Torch, Lamp> all) { for (auto& [torch, lamp] : all) lamp.light(); }',
  'an iterator': 'void f(std::map<Torch, Lamp> all) { auto it = all.find(1); it->second.light(); }',
  'a cast': 'void f(void* p) { static_cast<Lamp*>(p)->light(); }',
  'an alias': 'using Ptr = std::unique_ptr<Lamp>; typedef Ptr Handle; void f(Handle h) { h.get()->light(); }',
  'a template': 'template <typename T> T* pick(); void f() { pick<Lamp>()->light(); }',
  'a trailing result': 'auto pick() -> Lamp; void f() { pick().light(); }',
  'a lambda': 'void f() { auto run = [](Lamp& lamp) { lamp.light(); }; }',
  'a catch': 'void f() { try {} catch (const Lamp& lamp) { lamp.light(); } }',
  shadowing: 'void f(Torch x) { if (Lamp* x = Lamp::find()) x->light(); }',
})) {
  testUses(
    `a receiver is typed by ${how}`,
    { 'lamp.h': LAMP, 'main.cc': `#include "lamp.h"\n${code}` },
    {
      'lamp.h#Lamp.light': ['main.cc#f'],
      'lamp.h#Torch.light': [],
      'lamp.h#Lamp.reset': [],
      'lamp.h#Lamp.size': [],
      '?light': [],
    },
  );
}

testUses(
  'classes of one name in two programs keep their own members',
  {
    'one/job.h': 'struct Job { void run(); };',
    'one/job.cc': '#include "job.h"\nvoid Job::run() {}',
    'one/main.cc': '#include "job.h"\nint main() { Job().run(); }',
    'two/job.h': 'struct Job { void run(); };',
    'two/job.cc': '#include "job.h"\nvoid Job::run() {}',
  },
  { 'one/job.cc#Job.run': ['one/main.cc#main'], 'two/job.cc#Job.run': [] },
);

testUses(
  'C++ calls C, and uses enums, member pointers and call operators',
  {
    'crc.h': 'extern "C" int crc(int);\nenum Mode { FAST };\nenum class Level { FAST };',
    'crc.c': '#include "crc.h"\nint crc(int n) { return FAST; }',
    'main.cc': `
      #include "crc.h"
      template <class T> struct Sum { int operator()(T) const; void add(); };
      template <class T> void Sum<T>::add() { crc(Mode::FAST); }
      void f(Sum<int> sum) { sum(Level::FAST); bind(&Sum<int>::add); }`,
  },
  {
    'crc.c#crc': ['main.cc#Sum.add'],
    'crc.h#FAST': ['crc.c#crc reads', 'main.cc#Sum.add reads'],
    'crc.h#Level.FAST': ['main.cc#f reads'],
    'main.cc#Sum.operator()': ['main.cc#f'],
    'main.cc#Sum.add': ['main.cc#f references'],
  },
);

testUses(
  'a function is found in the namespace of its argument, and an element through a pointer',
  {
    'geo.h': 'namespace geo { struct Point { int norm(); }; int area(Point); }',
    'main.cc': '#include "geo.h"\nint f(geo::Point* all) { return area(all[0]) + all[1].norm(); }',
  },
  { 'geo.h#area': ['main.cc#f'], 'geo.h#Point.norm': ['main.cc#f'] },
);

testUses(
  'an operator calls its member, unless pointers are compared',
  {
    'a.cc': `
      struct Text { bool operator==(const Text&) const; Text& operator+=(char); char operator[](int); };
      bool a(Text x, Text y) { x += y[0]; return x == y; }
      bool b(Text* x) { return x == nullptr; }`,
  },
  { 'a.cc#Text.operator==': ['a.cc#a'], 'a.cc#Text.operator+=': ['a.cc#a'], 'a.cc#Text.operator[]': ['a.cc#a'] },
);

testUses(
  'valid code that the grammar rejects is still read',
  {
    'odd.h': `
      struct Cell { void touch(); };
      template <class T> class API [[nodiscard]] Grid : Base<sizeof(T)> {
        struct Row;
        template <class U, std::enable_if_t<U::ok>* = nullptr> explicit Grid(Tag tag, U u) { row->fill(); }
        Row* row;
      };
      template <class T> struct Grid<T>::Row { void fill(); };
      void copy(Cell) = delete;
      void f(Cell* cell) {
        void (Cell::*method)() = &Cell::touch;
        (cell->*method)();
        auto all = new const Cell*[2];
      }
      void g(Cell cell) { EXPECT_THROW(throw cell.touch(), int); }`,
  },
  { 'odd.h#Cell.touch': ['odd.h#f references', 'odd.h#g'], 'odd.h#Row.fill': ['odd.h#Grid.Grid'] },
);

testUses(
  'a mock overrides its interface, and an expectation uses the method',
  {
    'door_test.cc': `
      struct Door { virtual bool Open(int force) = 0; virtual void Shut() const = 0; };
      struct MockDoor : Door {
        MOCK_METHOD(bool, Open, (int force), (override));
        MOCK_CONST_METHOD0(Shut, void());
      };
      TEST(Door, Opens) { NiceMock<int> other; MockDoor door; EXPECT_CALL(door, Open(_)); }
      TEST(Door, Idles) {}`,
  },
  {
    'door_test.cc#Door.Open': ['door_test.cc#MockDoor.Open overrides'],
    'door_test.cc#Door.Shut': ['door_test.cc#MockDoor.Shut overrides'],
    'door_test.cc#MockDoor.Open': ['door_test.cc#Door.Opens'],
    'door_test.cc#Door.Idles': [],
  },
);

test('a statement that does not parse loses no use, and moves nothing into another scope', async () => {
  const { facts, usersOf } = await resolved({
    'a.cc': 'int one();\nnamespace n {\nvoid f() { int x = = one() @; }\n}\nint two() { return 2; }',
    'b.cc': 'int g() { return ::two(); }',
  });
  assert.equal(facts.get('a.cc').status, 'partial');
  assert.deepEqual([usersOf('a.cc#one'), usersOf('a.cc#two')], [['a.cc#f'], ['b.cc#g']]);
});

test('the tests of GoogleTest and Catch2 are symbols, and see their fixtures', async () => {
  const { graphs, usersOf } = await resolved({
    'ring_test.cc': `
      class RingTest : public testing::Test { protected: void Fill(); };
      TEST_F(RingTest, Wraps) { Fill(); }
      TEST(Ring, StartsEmpty) {}
      TEST_CASE("a ring can be copied", "[ring]") { SECTION("twice") { RingTest().Fill(); } }`,
  });
  const names = graphs.get('ring_test.cc').testCases.map(({ name }) => name);
  assert.deepEqual(names, ['RingTest.Wraps', 'Ring.StartsEmpty', 'a ring can be copied']);
  assert.deepEqual(usersOf('ring_test.cc#RingTest.Fill'), [
    'ring_test.cc#RingTest.Wraps',
    'ring_test.cc#a ring can be copied',
  ]);
});
