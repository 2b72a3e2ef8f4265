import { testUses } from '../support/resolved.js';

const KILN = `
    class Kiln:
        def fire(self): ...
    class Gun:
        def fire(self): ...`;

/** Each function or method of `text` whose name starts with `by` must reach `Kiln.fire`, and nothing else may. */
function testReceivers(title, text) {
  const users = [...text.matchAll(/^ {4}class (\w+)|^( +)(?:async )?def (by\w*)/gm)].reduce(
    ({ type, found }, [, name, indent, user]) =>
      name ? { type: name, found } : { type, found: [...found, `a.py#${indent.length > 4 ? `${type}.` : ''}${user}`] },
    { type: '', found: [] },
  );
  testUses(title, { 'a.py': KILN + text }, { 'a.py#Kiln.fire': users.found, 'a.py#Gun.fire': [], '?fire': [] });
}

testReceivers(
  'a receiver is typed by its annotation',
  `
    import typing as t
    from typing import Optional, Annotated, TypeVar, Callable
    K = TypeVar("K", bound=Kiln)
    Maybe = Optional[Kiln]
    def by_plain(k: Kiln): k.fire()
    def by_optional(k: Optional[Kiln]): k.fire()
    def by_union(k: Kiln | None): k.fire()
    def by_alias(k: Maybe): k.fire()
    def by_annotated(k: Annotated[Kiln, "Gun | None"]): k.fire()
    def by_bound(k: K): k.fire()
    def by_class(k: type[Kiln]): k().fire()
    def by_callable(make: Callable[[Gun], Kiln]): make(None).fire()
    def by_cast(k): t.cast(Kiln, k).fire()
    def by_rest(*all: Kiln): all[0].fire()
    def by_keywords(**all: Kiln): all["a"].fire()
    def by_local():
        k: Kiln = load()
        k.fire()`,
);

testReceivers(
  'a type in quotes is a type',
  `
    import typing as t
    def by_name(k: "Kiln"): k.fire()
    def by_union(k: "Kiln | None"): k.fire()
    def by_generic(k: "t.Dict[str, Kiln]"): k["a"].fire()
    def by_argument(k: t.List["Kiln"]): k[0].fire()
    def by_cast(k): t.cast("Kiln", k).fire()
    def make() -> "t.Optional[Kiln]": ...
    def by_result(): make().fire()`,
);

testReceivers(
  'a receiver is typed by construction, result and chain',
  `
    import contextlib, typing_extensions as te
    from typing import Iterator, TypeVar, Callable
    T = TypeVar("T")
    SHARED = Kiln()
    def make(): return Kiln()
    async def fetch() -> Kiln: ...
    def same(x): return x
    def run(job: Callable[[], T]) -> T: ...
    @contextlib.contextmanager
    def lent() -> Iterator[Kiln]: yield Kiln()
    class Shop:
        def __enter__(self) -> te.Self: ...
        def tidy(self) -> "te.Self": ...
        def kiln(self) -> Kiln: ...
        @classmethod
        def open(cls): return cls()
    def by_shared(): SHARED.fire()
    def by_result(): make().fire()
    async def by_await(): (await fetch()).fire()
    def by_identity(): same(Kiln()).fire()
    def by_callback(): run(make).fire()
    def by_chain(): Shop.open().tidy().kiln().fire()
    def by_walrus():
        if k := make(): k.fire()
    def by_reassignment():
        k = Gun()
        k = Kiln()
        k.fire()
    def by_manager():
        with lent() as k: k.fire()
    def by_enter():
        with Shop() as shop: shop.kiln().fire()
    def by_last():
        *guns, k = Gun(), Gun(), Kiln()
        k.fire()
    def by_unpacking():
        gun, k = Gun(), Kiln()
        k.fire()`,
);

testReceivers(
  'a receiver is typed by a field or property',
  `
    class Shop:
        spare: Kiln
        def __init__(self, kiln: Kiln):
            self.given = kiln
            self.made = Kiln()
            self.late = None
        def start(self): self.late = Kiln()
        @property
        def main(self) -> Kiln: ...
        @main.setter
        def main(self, value: Gun) -> None: ...
        def swap(self, other): self.main = other
        def by_declared(self): self.spare.fire()
        def by_given(self): self.given.fire()
        def by_made(self): self.made.fire()
        def by_late(self): self.late.fire()
        def by_property(self): self.main.fire()
    class Branch(Shop):
        def __init__(self, other): self.main = other
        def by_inherited(self): self.made.fire()
        def by_assigned_property(self): self.main.fire()`,
);

testReceivers(
  'a receiver is typed by its container',
  `
    from typing import Generic, TypeVar, Generator
    T = TypeVar("T")
    class Rack(Generic[T]):
        def top(self) -> T: ...
        def __getitem__(self, at) -> T: ...
    def by_loop(all: list[Kiln]):
        for k in all: k.fire()
    def by_pairs(all: dict[Gun, Kiln]):
        for gun, k in all.items(): k.fire()
    def by_position(all: list[Kiln]):
        for at, k in enumerate(all): k.fire()
    def by_get(all: dict[str, Kiln]): all.get("a").fire()
    def by_tuple(pair: tuple[Gun, Kiln]):
        _, k = pair
        k.fire()
    def by_generic(rack: Rack[Kiln]): rack.top().fire()
    def by_index(rack: Rack[Kiln]): rack[0].fire()
    def by_sent() -> Generator[Gun, Kiln, None]:
        k = yield Gun()
        k.fire()`,
);

testReceivers(
  'a check of a type decides which member each branch means',
  `
    def by_first(k: Kiln | Gun):
        if isinstance(k, Kiln): k.fire()
    def by_else(k: Kiln | Gun | str):
        if isinstance(k, str): ...
        elif isinstance(k, Gun): ...
        else: k.fire()
    def by_untyped(k):
        if isinstance(k, Gun): ...
        elif isinstance(k, Kiln): k.fire()
    def by_assigned(k: Gun):
        if isinstance(k, Gun):
            k = Kiln()
            k.fire()`,
);

testReceivers(
  'a lambda takes its parameter from the Callable that it is given for',
  `
    from typing import Callable
    def later(job: Callable[[Kiln], None]): ...
    def by_lambda(): later(lambda k: k.fire())`,
);
