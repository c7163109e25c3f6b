"""Random programs that also recurse, allocate and throw."""

from expressions import I32, INTEGERS, Function, Place
from programs import Program

THROWS = ("throw fault{hash}", "throw worse_fault{{hash + 1}}", "throw i32(hash)")


class DynamicProgram(Program):
    """Only statements throw, since the order within an expression is not fixed."""

    def __init__(self, profile: str, seed: int):
        super().__init__(profile, seed)
        self.cycle: list[str] = []
        self.helpers: list[str] = []

    def body(self, depth: int, count: int = 0) -> None:
        if self.rng.random() < 0.35:
            self.rng.choice([self.allocate_array, self.allocate_object, self.fill_vector])()
        if depth > 0 and self.rng.random() < 0.4:
            self.attempt(depth - 1)
        super().body(depth, count)
        # A lambda has no exits of its own, and may be called from an expression.
        if self.cycle and THROWS[0] in self.exits and self.rng.random() < 0.5:
            self.recurse()

    def allocate_array(self) -> None:
        name, type = self.name("h"), self.rng.choice(INTEGERS)
        size = f"3 + ({self.make.pure(1)} & 63)"
        given = f"{type}({self.make.pure(1)})"
        self.write(f"const std::unique_ptr<{type}[]> {name}(new {type}[{size}]{{{given}}});")
        self.scope.places.append(Place(f"{name}[{{3}}]", type))

    def allocate_object(self) -> None:
        name, struct = self.name("h"), self.rng.choice(list(self.structs))
        given = f"{self.structs[struct][0].type}({self.make.pure(1)})"
        self.write(f"const std::unique_ptr<{struct}> {name}(new {struct}{{{given}}});")
        self.add_object(struct, f"(*{name})")

    def fill_vector(self) -> None:
        name = self.name("h")
        self.write(f"std::vector<i32> {name};")
        self.write(f"while ({name}.size() < 2 + hash % 5) {name}.push_back({self.make.pure(1)});")
        self.scope.places.append(Place(f"{name}[{{2}}]", I32))

    def attempt(self, depth: int) -> None:
        with self.block("try", exits=THROWS):
            self.declare_guard()
            self.body(depth)
            self.write(f"if ({self.make.compare(1)}) {self.rng.choice(THROWS)};")
        handlers = [("worse_fault e", "e.code + 1"), ("const fault& e", "e.code"), ("i32 e", "e")]
        is_inside_another = THROWS[0] in self.exits
        for declaration, code in [each for each in handlers if self.rng.random() < 0.6]:
            with self.block(f"catch ({declaration})", exits=("throw",) * is_inside_another):
                self.write(f"fold(hash, {code});")
                self.body(depth - 1)
        if not is_inside_another or self.rng.random() < 0.3:
            self.write("catch (...) { fold(hash, 9); }")
        else:
            self.write("catch (char) {}")

    def recurse(self) -> None:
        changed = self.make.spell(self.rng.choice(self.make.addressable(I32, True)))
        callee = self.rng.choice(self.cycle)
        self.write(f"if (depth > 0) {{ const i32 next = {self.make.pure(1)};")
        self.write(f"  const u64 got = {callee}(depth - 1, {changed}, next); fold(hash, got); }}")

    def define_helper(self) -> None:
        """Functions that call one another, behind one that catches what they throw."""
        self.cycle = [self.name("descend") for _ in range(self.rng.randint(1, 2))]
        heading = "static u64 {}(i32 depth, i32& outer, i32 given)"
        for name in self.cycle:
            self.write(heading.format(name) + ";")
        for name in self.cycle:
            self.result = self.rng.choice(INTEGERS)
            with self.block(heading.format(name), exits=THROWS[:1]):
                self.write("u64 hash = 1; const i32 step = 2;")
                self.scope.places += [Place("outer", I32), Place("given", I32)]
                self.declare_scalar(I32)
                self.lasting = list(self.scope.places)
                self.recurse()
                self.body(1, 2)
                self.fold(self.lasting)
                self.write("return hash;")
        function = Function(self.name("helper"), I32, [("&", I32)])
        self.write(f"static i32 {function.name}(i32& v) try {{ return {self.cycle[0]}(2, v, 1); }}")
        self.write("catch (const fault& e) { return e.code; } catch (i32 e) { return e; }")
        self.cycle = []
        self.scope.functions.append(function)
        self.helpers.append(function.name)

    def declare_object(self) -> None:
        super().declare_object()
        # The first one is the program's own, and so every helper is called at least once.
        while self.helpers and not self.cycle:
            self.write(f"{{ i32 v = words[i]; fold(hash, {self.helpers.pop()}(v)); fold(hash, v); }}")
