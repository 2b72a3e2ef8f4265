import { testUses } from '../support/resolved.js';

testUses(
  'a single import comes before the package, and the package before a star import',
  {
    'a/Pump.java': 'package farm.a; public class Pump { public static void run() {} }',
    'b/Pump.java': 'package farm.b; public class Pump { public static void run() {} }',
    'b/Named.java': 'package farm.b; import farm.a.Pump; class Named { void go() { Pump.run(); } }',
    'b/Starred.java': 'package farm.b; import farm.a.*; class Starred { void go() { Pump.run(); } }',
    'c/Far.java':
      'package farm.c; import farm.a.*; class Far { void star() { Pump.run(); } void full() { farm.b.Pump.run(); } }',
    'b/Other.java': 'package farm.b; import org.vendor.Pump; class Other { void go() { Pump.run(); } }',
  },
  {
    'a/Pump.java#Pump.run': ['b/Named.java#Named.go', 'c/Far.java#Far.star'],
    'b/Pump.java#Pump.run': ['b/Starred.java#Starred.go', 'c/Far.java#Far.full'],
    '?run': [],
  },
);

testUses(
  'static imports bring in methods, constants and nested types, and a member hides them',
  {
    'Units.java': `
    package kit;
    public class Units {
      public static final int INCH = 25;
      public static int scale(int n) { return n; }
      public static class Rule { public void lay() {} }
    }`,
    'Saw.java': `
    package shed;
    import static kit.Units.*;
    class Saw { int cut() { new Rule().lay(); return scale(INCH); } }`,
    'Plane.java': `
    package shed;
    import static kit.Units.scale;
    class Plane { int scale(int n) { return n; } int cut(int INCH) { return scale(INCH); } }`,
  },
  {
    'Units.java#Units.scale': ['Saw.java#Saw.cut'],
    'Units.java#Units.INCH': ['Saw.java#Saw.cut reads'],
    'Units.java#Units.Rule.lay': ['Saw.java#Saw.cut'],
    'Plane.java#Plane.scale': ['Plane.java#Plane.cut'],
  },
);

testUses(
  'overloads are chosen across the class and its bases, by count and by type',
  {
    'Log.java': `
    class Note {}
    class Memo extends Note {}
    class Base { void put(String text) {} void put(Note note) {} }
    class Log extends Base { void put(int code) {} void put(String a, Object... more) {} }
    class Clerk {
      void text(Log log, int n) { log.put("n" + n); }
      void memo(Log log) { log.put(new Memo()); }
      void code(Log log, int n) { log.put(n + 1); }
      void many(Log log) { log.put("a", 1, 2); }
    }`,
  },
  {
    'Log.java#Base.put': ['Log.java#Clerk.text', 'Log.java#Clerk.memo'],
    'Log.java#Log.put': ['Log.java#Clerk.code', 'Log.java#Clerk.many'],
  },
);

testUses(
  'constructors are reached by new, this, super, a reference, and the call that is left unwritten',
  {
    'Boat.java': `
    class Hull { Hull() {} void seal() {} static void list() {} }
    class Boat extends Hull {
      Boat() { this(1); }
      Boat(int oars) {}
      void seal() { super.seal(); }
      static void list() {}
    }
    class Raft extends Hull { Raft() { super(); } }
    class Yard { Object one() { return new Boat(2); } Object maker() { Supplier<Boat> s = Boat::new; return s; } }`,
  },
  {
    'Boat.java#Hull.Hull': ['Boat.java#Boat.Boat', 'Boat.java#Raft.Raft'],
    'Boat.java#Boat.Boat': ['Boat.java#Boat.Boat', 'Boat.java#Yard.one', 'Boat.java#Yard.maker references'],
    'Boat.java#Hull.seal': ['Boat.java#Boat.seal', 'Boat.java#Boat.seal overrides'],
    'Boat.java#Hull.list': [],
  },
);

testUses(
  'receivers are typed by generics, collections, lambdas, patterns, casts and var',
  {
    'Bee.java': `
    import java.util.*;
    class Bee { void fly() {} }
    class Moth { void fly() {} }
    class Cell<T> { T take() { return null; } }
    interface Visit { void on(Bee bee); }
    class Hive {
      List<Bee> bees; Map<String, Bee> byName; Bee[] row; Cell<Bee> cell;
      void visit(Visit visit) {}
      void loop() { for (var bee : bees) bee.fly(); }
      void map() { byName.get("a").fly(); }
      void entries() { for (var entry : byName.entrySet()) entry.getValue().fly(); }
      void array() { row[0].fly(); }
      void generic() { cell.take().fly(); }
      void stream() { bees.stream().filter(b -> b != null).forEach(b -> b.fly()); }
      void callback() { visit(b -> b.fly()); }
      void reference() { bees.forEach(Bee::fly); }
      void pattern(Object o) { if (o instanceof Bee b) b.fly(); }
      void cast(Object o) { ((Bee) o).fly(); }
      <B extends Bee> void bound(B b) { b.fly(); }
      void rest(Bee... all) { all[0].fly(); }
      void shadow() { Moth cell = new Moth(); cell.fly(); }
    }`,
  },
  {
    'Bee.java#Bee.fly': [
      ...'loop map entries array generic stream callback pattern cast bound rest'
        .split(' ')
        .map((name) => `Bee.java#Hive.${name}`),
      'Bee.java#Hive.reference references',
    ],
    'Bee.java#Moth.fly': ['Bee.java#Hive.shadow'],
    '?fly': [],
  },
);

testUses(
  'inner and anonymous classes, enum bodies and records',
  {
    'Mill.java': `
    interface Job { void work(); }
    record Sack(Grain grain) { Grain peek() { return grain; } }
    class Grain { void grind() {} }
    enum Gear {
      LOW { int ratio() { return base(); } }, HIGH(2);
      Gear() {} Gear(int n) {}
      int ratio() { return 0; }
      int base() { return 1; }
    }
    class Mill {
      void turn() {}
      class Wheel { void spin() { turn(); } void outer() { Mill.this.turn(); } }
      Job job() { return new Job() { public void work() { turn(); } }; }
      void feed(Sack sack) { sack.grain().grind(); }
      int pick(Gear gear) { switch (gear) { case HIGH: return 1; default: return 0; } }
    }`,
  },
  {
    'Mill.java#Mill.turn': ['Mill.java#Mill.Wheel.spin', 'Mill.java#Mill.Wheel.outer', 'Mill.java#Mill.job.work'],
    'Mill.java#Job.work': ['Mill.java#Mill.job.work overrides'],
    'Mill.java#Sack.grain': ['Mill.java#Mill.feed', 'Mill.java#Sack.peek reads'],
    'Mill.java#Grain.grind': ['Mill.java#Mill.feed'],
    'Mill.java#Gear.ratio': ['Mill.java#Gear.LOW.ratio overrides'],
    'Mill.java#Gear.base': ['Mill.java#Gear.LOW.ratio'],
    'Mill.java#Gear.HIGH': ['Mill.java#Mill.pick reads'],
    'Mill.java#Gear.Gear': ['Mill.java#Gear'],
  },
);

testUses(
  'a field does not hide an inherited method of its name, nor a method a field',
  {
    'Jar.java': `
    class Pot { int size; int depth() { return 1; } }
    class Jar extends Pot { int depth; int size() { return size; } int fill() { return depth(); } }`,
  },
  {
    'Jar.java#Pot.size': ['Jar.java#Jar.size reads'],
    'Jar.java#Pot.depth': ['Jar.java#Jar.fill'],
    'Jar.java#Jar.depth': [],
  },
);

testUses(
  'annotations, their elements, thrown types and argument sources are uses',
  {
    'Tag.java': `
    @interface Slow { int seconds(); }
    class Jam extends Exception {}
    class PressTest {
      static Object cases() { return Jam.class; }
      @Slow(seconds = 3) @MethodSource("cases") void presses() throws Jam {}
    }`,
  },
  {
    'Tag.java#Slow': ['Tag.java#PressTest.presses decorates'],
    'Tag.java#Slow.seconds': ['Tag.java#PressTest.presses references'],
    'Tag.java#Jam': ['Tag.java#PressTest.presses annotates', 'Tag.java#PressTest.cases references'],
    'Tag.java#PressTest.cases': ['Tag.java#PressTest.presses references'],
  },
);

testUses(
  'a subclass of a collection, an interface with default methods, and an enum give typed values',
  {
    'Pack.java': `
    class Wolf { void howl() {} }
    class Group<T> extends java.util.ArrayList<T> {}
    class Pack extends Group<Wolf> {}
    interface Watch<T> { void see(T one); default void rest() {} }
    enum Moon { FULL; void shine() {} }
    class Night {
      void watch(Watch<Wolf> watch) {}
      void first(Pack pack) { pack.get(0).howl(); }
      void all(Pack pack) { pack.forEach(wolf -> wolf.howl()); }
      void lambda() { watch(wolf -> wolf.howl()); }
      void named() { Moon.valueOf("FULL").shine(); }
      void every() { for (var moon : Moon.values()) moon.shine(); }
    }`,
  },
  {
    'Pack.java#Wolf.howl': ['Pack.java#Night.first', 'Pack.java#Night.all', 'Pack.java#Night.lambda'],
    'Pack.java#Moon.shine': ['Pack.java#Night.named', 'Pack.java#Night.every'],
  },
);

testUses(
  'a parameter of type Object is another overload, and a bare name is never a method',
  {
    'Bin.java': `
    class Sizes { static int wide; }
    class Bag { void drop(Object item) {} }
    class Bin extends Bag {
      int items;
      void drop(int at) {}
      void fill(Object... items) {}
      void go() { drop(new Bag()); }
    }
    class Outer { int wide; class Inner { int wide() { return wide; } } }`,
  },
  {
    'Bin.java#Bag.drop': ['Bin.java#Bin.go'],
    'Bin.java#Bin.items': [],
    'Bin.java#Outer.wide': ['Bin.java#Outer.Inner.wide reads'],
  },
);

testUses(
  "Lombok's accessors, Mockito, and lists and maps of the library",
  {
    'Vet.java': `
    class Cat { void purr() {} }
    class Key { void purr() {} }
    @Data class Basket { private Cat cat; private boolean full; }
    class Vet {
      void getter(Basket basket) { basket.getCat().purr(); }
      void setter(Basket basket) { basket.setFull(basket.isFull()); }
      void mocked(Cat cat) { verify(cat).purr(); }
      void listed() { List.of(new Cat()).get(0).purr(); }
      void values(Map<Key, Cat> all) { all.forEach((key, cat) -> cat.purr()); }
      void entries(Map<Key, Cat> all) { for (var entry : all.entrySet()) entry.getKey().purr(); }
      void keys(Map<Key, Cat> all) { all.forEach((key, cat) -> key.purr()); }
    }`,
  },
  {
    'Vet.java#Basket.cat': ['Vet.java#Vet.getter'],
    'Vet.java#Basket.full': ['Vet.java#Vet.setter'],
    'Vet.java#Cat.purr': ['getter', 'mocked', 'listed', 'values'].map((name) => `Vet.java#Vet.${name}`),
    'Vet.java#Key.purr': ['Vet.java#Vet.keys', 'Vet.java#Vet.entries'],
  },
);
