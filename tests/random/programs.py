"""Random C++ programs whose behaviour is defined, and kernel files that hold many of them.

A program is a function of its work-item. It folds its variables into a hash, which it returns, and
writes only its own cells of the global array.
"""

import itertools
import random
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace

from expressions import BOOL, I32, I64, INTEGERS, U32, U64
from expressions import Expressions, Function, Integer, Place, Scope, Value

HEIGHT, WIDTH = 5, 40
ITEMS = HEIGHT * WIDTH
CELLS = 3

PRELUDE = """#include <cleat/kernel.hpp>
#include <cmath>
#include <limits>

using i8 = std::int8_t; using i16 = std::int16_t; using i32 = std::int32_t; using i64 = std::int64_t;
using u8 = std::uint8_t; using u16 = std::uint16_t; using u32 = std::uint32_t; using u64 = std::uint64_t;

struct record { i16 low; u8 tag; i32 key; };
constexpr i32 table[8] = {3, -1, 4, -159, 265358, -979, 32, 2147483647};

template <class T> static const T& smaller(const T& a, const T& b) { return b < a ? b : a; }
static void fold(u64& hash, u64 value) { hash = (hash ^ value ^ hash >> 29) * 0x100000001b3; }

// A quarter of these are special, and the rest multiples of 1/8.
template <class T> static T real_of(u64 bits) {
    constexpr T inf = __builtin_inff();
    constexpr T special[8] = {0, -T(0), std::numeric_limits<T>::denorm_min(), T(1e7f), T(-1e30f), inf, -inf, T(__builtin_nanf(""))};
    return bits % 4 == 0 ? special[bits / 4 % 8] : T(i8(bits / 4)) / 8;
}
// So coarse that the documented error of a function of real_of() cannot change it.
template <class T> static i32 graded(T x) {
    return x != x ? 9999 : x > 64 ? 5000 : x < -64 ? -5000 : i32(std::floor(x * 16 + T(0.37f)));
}

struct at_scope_end {
    u64& hash;
    i32 mark;
    ~at_scope_end() { fold(hash, mark); }
};
"""

ARRAYS = (
    "i32 step, cleat::view<const i32> words, cleat::view<const u8, 2> image, "
    "cleat::view<const record> records, cleat::view<i32, 3> cells"
)


@dataclass(frozen=True)
class Profile:
    first_parameter: str
    locate: str
    """Declares the work-item's number i, and its row y and column x."""
    range: str
    aligned_range: str
    all_of_the_language: bool = False
    prelude: str = ""


FAULTS = """#include <memory>
#include <vector>

struct fault { u64 code; };
struct worse_fault : fault {};
"""

FROM_NUMBER = "y = i / image.extent(1), x = i % image.extent(1)"
PROFILES = {
    # Grouped, so that pointers reach local memory too.
    "spaces": Profile("cleat::grouped<8> at", f"i = at.global, {FROM_NUMBER}", "64", "64", True),
    # For the vectoriser, with lengths that leave a tail.
    "lanes": Profile("cleat::index<1> at", f"i = at, {FROM_NUMBER}", "83", "192"),
    "rows": Profile(
        "cleat::index<2> at", "y = at[0], x = at[1], i = y * image.extent(1) + x", "5x37", "4x40"
    ),
    "dynamic": Profile("cleat::index<1> at", f"i = at, {FROM_NUMBER}", "83", "192", prelude=FAULTS),
}


def read_word(make: Expressions) -> Value:
    """Contiguous, strided, reversed, uniform, gathered, and out of bounds but for a guard."""
    rng = make.rng
    far = f"i + {rng.choice([-70, -3, ITEMS - 9, ITEMS + 150])}"
    loose = f"i32({make.read()})"
    choices = [
        f"words[i + {rng.randrange(9)}]",
        f"words[2 * i + {rng.randrange(2)}]",
        f"words[{ITEMS} - i]",
        f"words[step + {rng.randrange(9)}]",
        f"words[{make.subscript(2 * ITEMS, 0)}]",
        f"({far} >= 0 && {far} < words.size() ? words[{far}] : 5)",
        f"(u32({loose}) < words.size() ? words[{loose}] : 6)",
    ]
    return Value(rng.choice(choices), I32)


def read_pixel(make: Expressions) -> Value:
    row, column = (f"{axis} + {make.rng.randint(-2, 2)}" for axis in "yx")
    inside = f"{row} >= 0 && {row} < image.extent(0) && {column} >= 0 && {column} < image.extent(1)"
    choices = [
        "image(y, x)",
        f"image(cleat::clamp({row}, 0, image.extent(0) - 1), cleat::clamp({column}, 0, image.extent(1) - 1))",
        f"({inside} ? image({row}, {column}) : 0)",
        f"image({make.subscript(HEIGHT, 0)}, x)",
        f"image(y, {make.subscript(WIDTH, 0)})",
    ]
    return Value(f"u8({make.rng.choice(choices)})", Integer(8, False))


def read_record(make: Expressions) -> Value:
    where = make.rng.choice(["i", make.subscript(ITEMS, 0)])
    return Value(f"i32(records[{where}].{make.rng.choice(['low', 'tag', 'key'])})", I32)


class Program:
    def __init__(self, profile: str, seed: int):
        self.rng = random.Random(f"{profile} {seed}")
        self.seed = seed
        self.profile = PROFILES[profile]
        self.lines: list[str] = []
        self.indent = 0
        self.numbers = itertools.count()
        self.scope = Scope()
        self.structs: dict[str, list[Place]] = {}
        # What the function being written can use.
        self.objects: list[tuple[str, str]] = []
        self.lasting: list[Place] = []
        self.pointers: list[tuple[str, Place]] = []
        self.exits: list[str] = []
        self.result = U64

    @property
    def make(self) -> Expressions:
        return Expressions(self.rng, self.scope)

    def name(self, prefix: str) -> str:
        return f"{prefix}{next(self.numbers)}"

    def write(self, line: str) -> None:
        self.lines.append("    " * self.indent + line)

    @contextmanager
    def block(
        self, opening: str, closing: str = "}", exits: tuple[str, ...] = ()
    ) -> Iterator[None]:
        outer = self.scope, self.objects, self.pointers, self.exits
        self.scope, self.objects = self.scope.nested(), list(self.objects)
        self.pointers, self.exits = list(self.pointers), [*self.exits, *exits]
        self.write(f"{opening} {{".lstrip())
        self.indent += 1
        yield
        self.indent -= 1
        self.write(closing)
        self.scope, self.objects, self.pointers, self.exits = outer

    def fold(self, places: list[Place]) -> None:
        for place in places:
            self.write(f"fold(hash, {self.make.spell(place, -1)});")

    def body(self, depth: int, count: int = 0) -> None:
        known = len(self.scope.places)
        simple: list[Callable[[], None]] = [self.expression] * 5
        simple += [self.declare_scalar, self.observe, self.leave] * 2
        simple += [self.declare_array, self.declare_object, self.copy_object]
        simple += [self.declare_reference, self.declare_guard]
        compound = [
            self.branch,
            self.branch,
            self.loop,
            self.loop,
            self.switch,
            self.declare_lambda,
        ]
        if self.profile.all_of_the_language:
            simple += [self.declare_pointer, self.aim_pointer] * 2
            compound += [self.jump_target]
        for _ in range(count or self.rng.randint(1, 3)):
            if depth > 0 and self.rng.random() < 0.4:
                self.rng.choice(compound)(depth - 1)
            else:
                self.rng.choice(simple)()
        self.fold(self.scope.places[known:][:3])

    def expression(self) -> None:
        self.write(f"(void){self.make.effect(2)};")

    def observe(self) -> None:
        self.write(f"{{ const u64 seen = {self.make.any(2)}; fold(hash, seen); }}")

    def leave(self) -> None:
        way = self.rng.choice([*self.exits, *self.exits, f"return {self.result}(hash)"])
        rarely = " && hash % 4 == 0" if way.startswith("return") else ""
        self.write(f"if ({self.make.compare(1)}{rarely}) {way};")

    def declare_scalar(self, type: Integer | None = None) -> None:
        name, type = self.name("v"), type or self.rng.choice([*INTEGERS, BOOL])
        self.write(f"{type} {name} = {self.make.pure(2)};")
        self.scope.places.append(Place(name, type))

    def declare_array(self) -> None:
        name, type, count = self.name("a"), self.rng.choice(INTEGERS), self.rng.randint(2, 4)
        has_variables = any(place.writable for place in self.scope.places)
        element = self.make.any if has_variables else self.make.pure
        given = ", ".join(f"{type}({element(1)})" for _ in range(self.rng.randint(0, count)))
        self.write(f"{type} {name}[{count}] = {{{given}}};")
        self.scope.places.append(Place(f"{name}[{{{count}}}]", type))

    def add_object(self, struct: str, text: str) -> None:
        self.objects.append((struct, text))
        for member in self.structs[struct]:
            self.scope.places.append(replace(member, pattern=f"{text}.{member.pattern}"))

    def declare_object(self) -> None:
        name, struct = self.name("s"), self.rng.choice(list(self.structs))
        self.write(f"{struct} {name}{{{self.structs[struct][0].type}({self.make.pure(1)})}};")
        self.add_object(struct, name)

    def copy_object(self) -> None:
        if not self.objects:
            return self.declare_object()
        struct, target = self.rng.choice(self.objects)
        a, b = self.rng.choices([text for type, text in self.objects if type == struct], k=2)
        self.write(f"{target} = {self.make.compare(0)} ? {a} : {b}.changed({self.make.pure(1)});")

    def declare_reference(self) -> None:
        name, first = (
            self.name("r"),
            self.make.pick(lambda place: place.addressable and place.writable),
        )
        target = self.make.spell(first)
        if self.profile.all_of_the_language:
            second = self.rng.choice(self.make.addressable(first.type, True))
            target = f"{self.make.compare(0)} ? {target} : {self.make.spell(second)}"
        self.write(f"{first.type}& {name} = {target};")
        self.scope.places.append(Place(name, first.type))

    def declare_guard(self) -> None:
        self.write(f"const at_scope_end {self.name('g')}{{hash, i32({self.make.pure(1)})}};")

    def address_for(self, pointee: Place) -> str:
        """Of something that outlives every pointer, or another pointer's value."""

        def fits(place: Place) -> bool:
            return place.addressable and place.type == I32 and place.writable >= pointee.writable

        choices = [f"&{self.make.spell(place)}" for place in self.lasting if fits(place)]
        choices += [text for text, place in self.pointers if fits(place)]
        a, b = self.rng.choices(choices, k=2)
        return self.rng.choice([a, f"{self.make.compare(0)} ? {a} : {b}"])

    def declare_pointer(self) -> None:
        name, pointee = self.name("p"), Place("", I32, writable=self.rng.random() < 0.6)
        type = "i32*" if pointee.writable else "const i32*"
        a, b = self.address_for(pointee), self.address_for(pointee)
        declaration, pointer = self.rng.choice(
            [
                (f"{type} {name} = {a};", name),
                (f"{type} {name}[2] = {{{a}, {b}}};", f"{name}[hash & 1]"),
                (f"struct {{ u8 tag; {type} to; }} {name}{{1, {a}}};", f"{name}.to"),
                (f"{type} {name}_ = {a}; {type}* {name} = &{name}_;", f"(*{name})"),
            ]
        )
        self.write(declaration)
        self.pointers.append((pointer, pointee))
        self.scope.places.append(replace(pointee, pattern=f"(*{pointer})"))

    def aim_pointer(self) -> None:
        if not self.pointers:
            return self.declare_pointer()
        pointer, pointee = self.rng.choice(self.pointers)
        self.write(f"{pointer} = {self.address_for(pointee)};")

    def branch(self, depth: int) -> None:
        condition = self.make.compare(1) if self.rng.random() < 0.8 else self.make.effect(1)
        with self.block(f"if ({condition})"):
            self.body(depth)
        if self.rng.random() < 0.5:
            with self.block("else"):
                self.body(depth)

    def loop(self, depth: int) -> None:
        counter = self.name("k")
        limit = self.rng.choice(["3", "step", f"({self.make.pure(1)} & 3)"])
        opening, closing = self.rng.choice(
            [
                (f"for (i32 {counter} = 0; {counter} < {limit}; ++{counter})", "}"),
                (f"for (i64 {counter} = {limit}; {counter} > 0; --{counter})", "}"),
                (f"i32 {counter} = 0; while ({counter}++ < 4 && {self.make.any(1)})", "}"),
                (f"i32 {counter} = 0; do", f"}} while (++{counter} < {limit});"),
            ]
        )
        with self.block(opening, closing, exits=("break", "continue")):
            self.scope.places.append(Place(counter, I64 if "i64 " in opening else I32, False))
            self.body(depth)

    def switch(self, depth: int) -> None:
        labels = [f"case {number}:" for number in range(4)] + ["default:"]
        with self.block(f"switch ({self.make.any(1)} & 3)", exits=("break",)):
            for label in self.rng.sample(labels, self.rng.randint(2, 3)):
                with self.block(label, self.rng.choice(["} break;", "} break;", "}"])):
                    self.body(depth - 1)

    def jump_target(self, depth: int) -> None:
        label = self.name("after")
        with self.block("", f"}} {label}:;", exits=(f"goto {label}",) * 2):
            self.body(depth + 1)

    def declare_lambda(self, depth: int) -> None:
        # The reference parameter marks it as having effects.
        name, argument, type = self.name("f"), self.name("v"), self.rng.choice(INTEGERS)
        outer, self.result = self.result, type
        with self.block(f"const auto {name} = [&](i32& {argument}) -> {type}", "};"):
            self.exits = []
            self.scope.places.append(Place(argument, I32))
            self.body(depth)
            self.write(f"return {self.make.pure(1)};")
        self.result = outer
        self.scope.functions.append(Function(name, type, [("&", I32)]))

    def define_struct(self) -> None:
        name, first = self.name("type"), self.rng.choice(INTEGERS)
        members = [Place("first", first)]
        inner = list(self.structs)
        with self.block(f"struct {name}", "};"):
            self.write(f"{first} first;")
            for _ in range(self.rng.randint(1, 3)):
                member, type = self.name("m"), self.rng.choice(INTEGERS)
                kind = self.rng.choice(["scalar", "scalar", "array", "bits", "struct"])
                if kind == "array":
                    self.write(f"{type} {member}[3];")
                    members.append(Place(f"{member}[{{3}}]", type))
                elif kind == "bits" and self.profile.all_of_the_language:
                    self.write(
                        f"{type} {member} : {self.rng.randint(2, min(type.width - 1, 29))} = 1;"
                    )
                    members.append(Place(member, type, addressable=False))
                elif kind == "struct" and inner:
                    self.write(f"{inner[-1]} {member};")
                    nested = self.structs[inner[-1]]
                    members += [
                        replace(each, pattern=f"{member}.{each.pattern}") for each in nested
                    ]
                else:
                    self.write(f"{type} {member} = {self.rng.randrange(100)};")
                    members.append(Place(member, type))
            with self.block(f"{name} changed(i32 by) const"):
                self.write(f"{name} copy = *this;")
                self.scope.places = [
                    Place("by", I32),
                    *(replace(each, pattern=f"copy.{each.pattern}") for each in members),
                ]
                self.expression()
                self.write("return copy;")
        self.structs[name] = members

    def define_helper(self) -> None:
        ways = self.rng.choices(["", "", "&", "*", "const&"], k=self.rng.randint(1, 3))
        parameters = [(way, I32 if way else self.rng.choice(INTEGERS)) for way in ways]
        function = Function(self.name("helper"), self.rng.choice(INTEGERS), parameters)
        names = [self.name("v") for _ in ways]
        declared = ", ".join(f"{type} {way} {name}" for (way, type), name in zip(parameters, names))
        self.result = function.result
        with self.block(f"static {function.result} {function.name}({declared})"):
            self.write("u64 hash = 1; const i32 step = 2;")
            for (way, type), name in zip(parameters, names):
                self.scope.places.append(
                    Place(f"(*{name})" if way == "*" else name, type, way != "const&")
                )
            self.declare_scalar(I32)
            self.lasting = list(self.scope.places)
            self.body(1, 2)
            self.write(f"return hash ^ {self.make.pure(1)};")
        self.scope.functions.append(function)

    def text(self) -> str:
        self.write(f"namespace program{self.seed} {{")
        for _ in range(self.rng.randint(1, 2)):
            self.define_struct()
        for _ in range(self.rng.randint(0, 2)):
            self.define_helper()

        self.result = U64
        shared = ", i32* shared" if self.profile.all_of_the_language else ""
        with self.block(f"static u64 run(int slot, i64 i, i64 y, i64 x, {ARRAYS}{shared})"):
            self.write("u64 hash = 1;")
            self.scope.reads = [read_word, read_word, read_pixel, read_record]
            self.scope.places = [
                Place("step", I32, False),
                Place("table[{8}]", I32, False),
                Place("i", I64, False),
                Place("words[i]", I32, False),
                Place(f"cells(slot, {{{CELLS}}}, i)", I32),
                *([Place("shared[{2}]", I32)] if shared else []),
            ]
            given = len(self.scope.places)
            for type in (I32, U32, None):
                self.declare_scalar(type)
            self.declare_object()
            self.lasting = list(self.scope.places)
            self.body(2, self.rng.randint(4, 7))
            self.fold(self.lasting[given:])
            self.write("return hash;")
        self.write("}")
        return "\n".join(self.lines) + "\n"


def kernel_file(profile_name: str, programs: dict[int, str]) -> str:
    """One kernel that runs each program, given by seed, into its own row of the results."""
    profile = PROFILES[profile_name]
    lines = [
        f"[[cleat::kernel]] void programs({profile.first_parameter}, {ARRAYS}, cleat::view<u64, 2> hashes) {{",
        f"    const i64 {profile.locate};",
    ]
    if profile.all_of_the_language:
        lines += ["    [[cleat::local]] static i32 shared[8][2];"]
    for slot, seed in enumerate(programs):
        arguments = f"{slot}, i, y, x, step, words, image, records, cells"
        if profile.all_of_the_language:
            lines += ["    shared[at.local][0] = shared[at.local][1] = words[i + 1];"]
            arguments += ", shared[at.local]"
        lines += [f"    hashes({slot}, i) = program{seed}::run({arguments});"]
    return "\n".join([PRELUDE, profile.prelude, *programs.values(), *lines, "}\n"])
