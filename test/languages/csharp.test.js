import { testUses } from '../support/resolved.js';

testUses(
  'names are found in outer namespaces, and through plain, static and aliased usings',
  {
    'Core.cs': 'namespace Port { public static class Tide { public static int Height() => 1; } }',
    'Decoy.cs': 'namespace Lake; public static class Tide { public static int Height() => 2; }',
    'Inner.cs': 'namespace Port.Dock; class Inner { int Go() => Tide.Height(); }',
    'Plain.cs':
      'using Port; namespace Town; class Plain { int Go() => Tide.Height(); int Full() => global::Lake.Tide.Height(); }',
    'Static.cs': 'using static Port.Tide; class Static { int Go() => Height(); }',
    'Alias.cs':
      'using Lake; using Sea = Port.Tide; class Alias { int Go() => Sea.Height(); int Near() => Tide.Height(); }',
  },
  {
    'Core.cs#Tide.Height': ['Inner.cs#Inner.Go', 'Plain.cs#Plain.Go', 'Static.cs#Static.Go', 'Alias.cs#Alias.Go'],
    'Decoy.cs#Tide.Height': ['Plain.cs#Plain.Full', 'Alias.cs#Alias.Near'],
  },
);

testUses(
  'a global using, in code or in the project file, holds in its own project alone',
  {
    'lib/Port.cs': 'namespace Port; public class Tide { public static void Turn() {} }',
    'lib/Lake.cs': 'namespace Lake; public class Tide { public static void Turn() {} }',
    'a/a.csproj': '<Project />',
    'a/Properties/Usings.cs': 'global using Port;',
    'a/A.cs': 'class A { void Go() => Tide.Turn(); }',
    'b/b.csproj': '<Project><ItemGroup><Using Include="Lake" /><!-- <Using Include="Port" /> --></ItemGroup></Project>',
    'b/deep/B.cs': 'class B { void Go() => Tide.Turn(); }',
  },
  { 'lib/Port.cs#Tide.Turn': ['a/A.cs#A.Go'], 'lib/Lake.cs#Tide.Turn': ['b/deep/B.cs#B.Go'] },
);

testUses(
  'the parts of a partial class share their members and bases',
  {
    'Form.cs': 'namespace Ui; partial class Form { void Show() { Layout(); Paint(); } }',
    'Form.Designer.cs': 'namespace Ui; partial class Form : Pane { void Layout() {} }',
    'Pane.cs': 'namespace Ui; class Pane { protected void Paint() {} }',
    'Other.cs': 'namespace Web; partial class Form { void Layout() {} }',
  },
  {
    'Form.Designer.cs#Form.Layout': ['Form.cs#Form.Show'],
    'Pane.cs#Pane.Paint': ['Form.cs#Form.Show'],
    'Other.cs#Form.Layout': [],
  },
);

testUses(
  'an extension method needs its namespace and a fitting receiver, and yields to a method that fits',
  {
    'Rope.cs': `
    namespace Rig;
    public interface ILine { void Tie(); }
    public class Rope : ILine { public void Tie() {} }
    public class Mast {}`,
    'Knots.cs': `
    namespace Rig.Knots;
    public static class Lines { public static ILine Tie(this ILine line, int turns) { line.Tie(); return line; } }
    public static class Masts { public static void Tie(this Mast mast, int turns) {} }`,
    'Hidden.cs':
      'namespace Rig.Bows; public static class Bows { public static void Tie(this ILine line, int turns) {} }',
    'Crew.cs': `
    using Rig; using Rig.Knots;
    class Crew {
      void Own(Rope rope) => rope.Tie();
      void Added(Rope rope) => rope?.Tie(2);
      void Spelled(Rope rope) => Lines.Tie(rope, 2);
      void Other(Mast mast) => mast.Tie(2);
    }`,
  },
  {
    'Knots.cs#Lines.Tie': ['Crew.cs#Crew.Added', 'Crew.cs#Crew.Spelled'],
    'Knots.cs#Masts.Tie': ['Crew.cs#Crew.Other'],
    'Hidden.cs#Bows.Tie': [],
    'Rope.cs#Rope.Tie': ['Crew.cs#Crew.Own'],
    'Rope.cs#ILine.Tie': ['Knots.cs#Lines.Tie', 'Rope.cs#Rope.Tie overrides'],
  },
);

testUses(
  'a generic type is not its plain namesake',
  {
    'Slot.cs': 'namespace N; class Slot { public void Clear() {} }',
    'SlotOfT.cs': 'namespace N; class Slot<T> : Slot { public T Take() => default; void Reset() => Clear(); }',
    'Use.cs':
      'namespace N; class Coin { public void Flip() {} void Plain(Slot s) {} void Typed(Slot<Coin> s) => s.Take().Flip(); }',
  },
  {
    'Slot.cs#Slot': ['SlotOfT.cs#Slot inherits', 'Use.cs#Coin.Plain annotates'],
    'SlotOfT.cs#Slot': ['Use.cs#Coin.Typed annotates'],
    'Slot.cs#Slot.Clear': ['SlotOfT.cs#Slot.Reset'],
    'Use.cs#Coin.Flip': ['Use.cs#Coin.Typed'],
  },
);

testUses(
  'constructors, base calls, overrides and hiding',
  {
    'Car.cs': `
    class Cart { public Cart(int wheels = 4) {} public virtual void Roll() {} public void Park() {} }
    class Car : Cart { public Car() : base(3) {} public override void Roll() { base.Roll(); } public new void Park() {} }
    class Van(int load) : Cart(load);
    class Bus : Cart { Bus() {} }
    class Lot {
      Car spare;
      Car Kept { get; } = new();
      Car Made() => new();
      void Set() { spare = new(); }
      void Local() { Car car = new(); }
      void Take(Car car) => Take(new());
    }`,
  },
  {
    'Car.cs#Cart.Cart': ['Car.cs#Car.Car', 'Car.cs#Van', 'Car.cs#Bus.Bus'],
    'Car.cs#Car.Car': ['Car.cs#Lot.Kept', 'Car.cs#Lot.Made', 'Car.cs#Lot.Set', 'Car.cs#Lot.Local', 'Car.cs#Lot.Take'],
    'Car.cs#Cart.Roll': ['Car.cs#Car.Roll', 'Car.cs#Car.Roll overrides'],
    'Car.cs#Cart.Park': [],
  },
);

testUses(
  'receivers are typed by properties, await, LINQ, patterns, constraints and primary constructors',
  {
    'Owl.cs': `
    class Owl { public void Hoot() {} }
    class Toy { public void Hoot() {} }
    record Nest(Owl Owner);
    class Barn(Owl given) {
      Owl Owl { get; set; }
      List<Owl> all; Dictionary<string, Owl> byName;
      Owl this[int at] => null;
      Task<Owl> Find() => null;
      T Get<T>() => default;
      void Property() => Owl.Hoot();
      void Primary() => given.Hoot();
      void Record(Nest nest) => nest.Owner?.Hoot();
      async Task Awaited() { var owl = await Find().ConfigureAwait(false); owl.Hoot(); }
      void Loop() { foreach (var owl in all.Where(o => o != null)) owl.Hoot(); }
      void Lambda() => all.ForEach(o => o.Hoot());
      void Pairs() { foreach (var (name, owl) in byName) owl.Hoot(); }
      void Values() { foreach (var owl in byName.Values) owl.Hoot(); }
      void Pair() { foreach (var pair in byName) pair.Value.Hoot(); }
      void Tried() { if (byName.TryGetValue("a", out var owl)) owl.Hoot(); }
      void Indexer() => this[0].Hoot();
      void Pattern(object o) { if (o is Owl owl) owl.Hoot(); }
      void Generic() => this.Get<Owl>().Hoot();
      void Service(IServiceProvider services) => services.GetRequiredService<Owl>().Hoot();
      void Bound<T>(T owl) where T : Owl => owl.Hoot();
      Owl Setter { set { value.Hoot(); } }
      void Each(Func<Owl, int> f) {}
 void Callback() => Each(o => o.Hoot());
      void Shadow(Toy given) => given.Hoot();
    }`,
  },
  {
    'Owl.cs#Owl.Hoot':
      'Property Primary Record Awaited Loop Lambda Pairs Values Pair Tried Indexer Pattern Generic Service Bound Callback Setter'
        .split(' ')
        .map((name) => `Owl.cs#Barn.${name}`),
    'Owl.cs#Toy.Hoot': ['Owl.cs#Barn.Shadow'],
    'Owl.cs#Barn.this[]': ['Owl.cs#Barn.Indexer'],
  },
);

testUses(
  'attributes, initialisers, property patterns, method groups and local functions',
  {
    'Desk.cs': `
    class AuditAttribute : Attribute {}
    class Lamp { public int Watts { get; set; } public event Action Lit; }
    class Desk {
      int Watts;
      void Glow() {}
      [Audit] Lamp Make() => new Lamp { Watts = 4 };
      bool Dim(object o) => o is Lamp { Watts: 1 };
      void Wire(Lamp lamp) { lamp.Lit += Glow; }
      void Local() { Glow(); void Glow() {} }
    }`,
  },
  {
    'Desk.cs#AuditAttribute': ['Desk.cs#Desk.Make decorates'],
    'Desk.cs#Lamp.Watts': ['Desk.cs#Desk.Make reads', 'Desk.cs#Desk.Dim reads'],
    'Desk.cs#Desk.Watts': [],
    'Desk.cs#Desk.Glow': ['Desk.cs#Desk.Wire references'],
    'Desk.cs#Desk.Local.Glow': ['Desk.cs#Desk.Local'],
  },
);

testUses(
  'the variables of a top-level program are its own',
  {
    'Program.cs': 'var oven = new Oven(); oven.Heat();',
    'Oven.cs': 'class Oven { public void Heat() {} } class Cook : Outside { void Go() => oven.Heat(); }',
  },
  { 'Oven.cs#Oven.Heat': ['Program.cs#<module>'] },
);

testUses(
  'both branches of an #if are read, and one that cuts a declaration does no harm',
  {
    'Fan.cs': `
    class Fan
    #if NEW
      : IAsyncDisposable
    #else
      : IDisposable
    #endif
    {
      void Fast() {}
      void Slow() {}
      void Spin(Func<Fan> make) {
    #if NEW
        make().Fast();
    #else
        Slow();
    #endif
      }
      void Stop()
    #if NEW
        => Slow();
    #else
        { }
    #endif
    }
    #pragma warning restore 618`,
  },
  { 'Fan.cs#Fan.Fast': ['Fan.cs#Fan.Spin'], 'Fan.cs#Fan.Slow': ['Fan.cs#Fan.Spin', 'Fan.cs#Fan.Stop'] },
);

testUses(
  'operators, delegates and generic extension methods',
  {
    'Sum.cs': `
    delegate Money Source(int n);
    class Money { public static Money operator +(Money a, Money b) => a; public void Spend() {} }
    static class Fluent { public static T Also<T>(this T value) => value; }
    class Till {
      Money Add(Money a) => a + a;
      int Count(int a) => a + a;
      void Called(Source source) => source(1).Spend();
      void Chained(Money a) => a.Also().Spend();
    }`,
  },
  {
    'Sum.cs#Money.operator+': ['Sum.cs#Till.Add'],
    'Sum.cs#Money.Spend': ['Sum.cs#Till.Called', 'Sum.cs#Till.Chained'],
  },
);
