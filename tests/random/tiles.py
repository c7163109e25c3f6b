"""Random kernels of the kinds that GPU variants are derived for: maps, stencils, channels,
transposes, contractions, pulls between all pairs, and walks along rows.

A seed gives the same text whether or not its sizes are aligned.
"""

import random
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from edges import INDEX_TYPES

Shape = Sequence[int]

PRELUDE = """#include <cassert>
#include <cmath>
#include <complex>

using i8 = std::int8_t; using u16 = std::uint16_t;
template <class T, int N> struct pack { T f[N]; };
struct mixed { u32 key; i16 low; u8 tag; i8 sign; };
constexpr int taps[7] = {1, 4, 6, 4, 1, 3, 2};
"""


@dataclass(frozen=True)
class Element:
    name: str
    # The suffix and the type of each scalar in it.
    fields: tuple[tuple[str, str], ...]

    @property
    def is_real(self) -> bool:
        return self.fields[0][1] in ("float", "double")


def scalar(name: str) -> Element:
    return Element(name, (("", name),))


def pack(name: str, count: int) -> Element:
    return Element(f"pack<{name}, {count}>", tuple((f".f[{k}]", name) for k in range(count)))


MIXED = Element("mixed", ((".key", "u32"), (".low", "i16"), (".tag", "u8"), (".sign", "i8")))
# By the type that the kernel computes in.
ELEMENTS = {
    "u32": (
        [scalar(name) for name in ["u8", "u8", "u8", "i8", "i16", "u16", "i32", "u32", "u64"]],
        [pack("u8", 3), pack("u8", 4), pack("i16", 2), pack("u32", 4), pack("u32", 5), MIXED],
    ),
    "float": (
        [scalar(name) for name in [*["float"] * 7, "u8", "i16"]],
        [pack("float", count) for count in (2, 3, 4, 4, 6, 8)],
    ),
    "double": ([scalar("double")] * 4 + [scalar("float")], [pack("double", 2), pack("double", 3)]),
}
KINDS = ["map", "stencil", "contraction", "channels", "map", "stencil", "contraction", "transpose",
         "pairs", "rows", "contraction"]  # fmt: skip


@dataclass
class Array:
    name: str
    element: Element
    shape: Shape
    is_written: bool

    def at(self, subscripts: Sequence[str]) -> str:
        return f"{self.name}({', '.join(subscripts)})"


class TileKernel:
    def __init__(self, seed: int, aligned: bool = False):
        self.rng = rng = random.Random(f"tiles {seed}")
        self.sizes = random.Random(f"tile sizes {seed} {aligned}")
        self.seed, self.aligned = seed, aligned
        self.number = rng.choice(["u32", "u32", "float", "float", "float", "double"])
        self.is_exact = self.number == "u32"
        self.index_type = rng.choice([each for each in INDEX_TYPES if each != "i16"])
        self.radius = rng.choice([1, 2, 3])
        self.arrays: list[Array] = []
        self.indices: list[str] = []
        self.range: Shape = []
        self.offset: Shape = []
        kind: Callable[[], list[str]] = getattr(self, KINDS[seed % len(KINDS)])
        self.body = kind()

    def size(self, low: int, high: int) -> int:
        steps = [4, 16, 16, 32] if self.aligned else [1, 1, 1, 2, 4]
        step = min(self.sizes.choice(steps), 1 << high.bit_length() - 1)
        return max(-(-low // step), self.sizes.randint(low, high) // step) * step

    def launch(self, *limits: tuple[int, int]) -> Shape:
        """Sets the range and the offset. Gives the shape of an array that every point is in."""
        self.indices = ["z", "y", "x"][-len(limits) :]
        self.range = [self.size(*each) for each in limits]
        has_offset, has_margin = self.rng.random() < 0.25, self.rng.random() < 0.2
        self.offset = [self.size(0, 16 if high > 16 else 2) * has_offset for _, high in limits]
        return [
            n + first + self.size(0, 4) * has_margin for n, first in zip(self.range, self.offset)
        ]

    def launch_of_rank(self, rank: int) -> Shape:
        if self.sizes.random() < 0.1:
            return self.launch(*[(1, 20)] * rank)
        limits = [[(200, 5000)], [(17, 80), (130, 300)], [(2, 4), (8, 20), (20, 150)]]
        return self.launch(*limits[rank - 1])

    def element(self, struct_share: float = 0.2) -> Element:
        return self.rng.choice(ELEMENTS[self.number][self.rng.random() < struct_share])

    def array(
        self, shape: Shape, element: Element | None = None, is_written: bool = False
    ) -> Array:
        # Results need names of their own, since a batch prints them all.
        name = "abcdefgh"[len(self.arrays)] + (str(self.seed) if is_written else "_")
        self.arrays.append(Array(name, element or self.element(), shape, is_written))
        return self.arrays[-1]

    def read(self, array: Array, subscripts: Sequence[str]) -> str:
        return f"T({array.at(subscripts)}{self.rng.choice(array.element.fields)[0]})"

    def write(self, array: Array, subscripts: Sequence[str], value: str) -> str:
        def converted(k: int, to: str) -> str:
            varied = f"({value}) + {k}" if k else value
            if not self.is_exact and to not in ("float", "double"):
                varied = f"cleat::clamp(T(({varied}) * 9), T(0), T(120))"
            return f"{to}({varied})"

        place, fields = array.at(subscripts), array.element.fields
        if len(fields) > 1 and self.rng.random() < 0.6:
            parts = ", ".join(converted(k, to) for k, (_, to) in enumerate(fields))
            return f"{place} = {array.element.name}{{{parts}}};"
        chosen = self.rng.sample(fields, self.rng.randint(1, len(fields)))
        # A signed sum could overflow.
        way = self.rng.choice(["=", "=", "=", "^=" if self.is_exact else "+="])
        return " ".join(
            f"{place}{suffix} {way} {converted(k, to)};" for k, (suffix, to) in enumerate(chosen)
        )

    def combined(self, a: str, b: str) -> str:
        forms = ["{a} + {b}", "{a} * {b} + s", "{a} * s + {b}", "{a} - {b}", "cleat::min({a}, {b})"]
        forms += ["({a} > {b} ? {a} : s)"]
        if self.is_exact:
            forms += ["{a} * 31 ^ {b}", "({a} >> 2) + {b}", "{a} / ({b} | 1)"]
        else:
            forms += ["std::sqrt(std::fabs({a})) + {b}", "{a} / (1 + std::fabs({b}))"]
            forms += ["std::exp(-std::fabs({a})) * {b}"]
        return f"T({self.rng.choice(forms).format(a=a, b=b)})"

    def leave(self) -> str:
        """Seldom anything. `v` is a value that has been computed."""
        x, first = self.indices[-1], self.indices[0]
        ways = [f"if ({x} % 7 == 3) return;", f"if ({first} < 2) return;", "if (v < s) return;"]
        ways += [f"if ({x} >= 150) return;", "if (r > 5) return;", "assert(r < 9);"]
        ways += [f"assert({x} < 9000);", "assert(v == v);", f"if ({x} == {first}) v += 1;"]
        ways += [f"if ({x} > {first} + 2) v += 2;", f"if ({x} + {first} < 41) v += 3;"]
        return self.rng.choice(ways) if self.rng.random() < 0.3 else ""

    def counted(self, k: str, end: str, usual: float = 0.6) -> str:
        kind = self.rng.choice(["int", "int", *INDEX_TYPES])
        if self.rng.random() < usual:
            return f"for ({kind} {k} = 0; {k} < {end}; ++{k})"
        return self.rng.choice(
            [
                f"for ({kind} {k} = {self.rng.choice(['1', '4', 'r'])}; {k} < {end}; ++{k})",
                f"for ({kind} {k} = 0; {k} + 1 < {end}; ++{k})",
                f"for ({kind} {k} = 0; {k} != {end}; ++{k})",
                f"for ({kind} {k} = 0; {k} < {end}; {k} += 2)",
                f"for (int {k} = {end} - 1; {k} >= 0; --{k})",
                f"for ({kind} {k} = 0; {k} < {end} && {k} <= {self.indices[0]}; ++{k})",
            ]
        )

    def map(self) -> list[str]:
        rng = self.rng
        shape = self.launch_of_rank(rng.choice([1, 1, 2, 2, 3]))
        at, (*outer, x), (*rows, width) = self.indices, self.indices, shape
        output = self.array(shape, self.element(0.35), True)

        def operand() -> str:
            shift = rng.choice([1, 2, 4])
            extents, subscripts = rng.choice(
                [
                    *[(shape, at)] * 6,
                    ([*rows, width + 4], [*outer, f"{x} + {shift}"]),
                    ([*rows, width + 4], [*outer, f"{x} + r"]),
                    ([*rows, 2 * width], [*outer, f"2 * {x} + {shift % 2}"]),
                    (shape, [*outer, f"{x} / 2"]),
                    (shape, [*outer, f"{output.name}.extent({len(rows)}) - 1 - {x}"]),
                    ([width], [x]),
                    (shape[:1], at[:1]),
                    ([64], ["u32(v > s) * 9 + r"]),
                ]
            )
            is_own = rng.random() < 0.25
            return self.read(output, at) if is_own else self.read(self.array(extents), subscripts)

        lines = [f"v = {self.combined('v', operand())};" for _ in range(rng.randint(1, 3))]
        if rng.random() < 0.2:
            lines += [f"for (int k = 0; k < r; ++k) v = {self.combined('v', f'T({x} % 5)')};"]
        lines += [
            self.leave(),
            rng.choice(["", "", "", "if (v > s) "]) + self.write(output, at, "v"),
        ]
        if rng.random() < 0.25:
            lines += [self.write(self.array(shape, is_written=True), at, "v * s")]
        return lines

    def near(self, array: Array, steps: Sequence[str], edge: str, rest: Sequence[str] = ()) -> str:
        """A neighbour, with some treatment of those that are outside."""
        subscripts, inside = [], []
        for axis, (index, step) in enumerate(zip(self.indices, steps)):
            end, moved = (
                f"{array.name}.extent({axis})",
                f"{self.rng.choice(['int', 'i64'])}({index}) + {step}",
            )
            forms = {
                "clamp": f"cleat::clamp({moved}, 0, {end} - 1)",
                "choose": f"({moved} < 0 ? 0 : {moved} >= {end} ? {end} - 1 : {moved})",
                "wrap": f"({moved} + 4 * {end}) % {end}",
                "padded": f"{index} + ({step} + 4)",
                "unsigned": f"{index} + {step}",
            }
            subscripts.append(forms.get(edge, moved))
            unsigned = f"u64(I({index} + {step})) < u64({end})"
            inside.append(unsigned if edge == "unsigned" else f"{moved} >= 0 && {moved} < {end}")
        value = self.read(array, [*subscripts, *rest])
        return f"({' && '.join(inside)} ? {value} : s)" if edge in ("guard", "unsigned") else value

    def window(self, source: Array, edge: str, rest: Sequence[str] = ()) -> list[str]:
        rng, rank = self.rng, len(self.indices)
        if rng.random() < 0.45:
            points = [
                [str(rng.randint(-2, 2)) for _ in range(rank)] for _ in range(rng.randint(2, 6))
            ]
            terms = [
                f"{rng.randint(1, 3)} * {self.near(source, each, edge, rest)}" for each in points
            ]
            return [f"v = {' + '.join(terms)};"]
        reach = rng.choice(["1", "2", "r"] if rank < 3 else ["1"])
        axes = rng.choice([range(rank), range(rank), [rng.randrange(rank)]])
        steps = [f"d{axis}" if axis in axes else "0" for axis in range(rank)]
        loops = [f"for (int {d} = -{reach}; {d} <= {reach}; ++{d})" for d in steps if d != "0"]
        places = [f"{steps[0]} + {reach}", f"{steps[-1]} + {reach}"]
        if rng.random() < 0.4:
            weight = self.read(self.array([7, 7], self.element(0)), places)
        else:
            weight = rng.choice([f"T(taps[{places[0]}] * taps[{places[1]}])", "s"])
        value = self.near(source, steps, edge, rest)
        step = rng.choice([f"v += {weight} * {value};"] * 3 + [f"v = cleat::max(v, {value});"])
        return [*loops, f"    {step}"]

    def stencil(self) -> list[str]:
        rng = self.rng
        shape = self.launch_of_rank(rng.choice([1, 2, 2, 2, 2, 3]))
        at = self.indices
        edge = rng.choice(
            ["clamp", "clamp", "choose", "wrap", "guard", "unsigned", "padded", "border"]
        )
        source = self.array([n + 8 * (edge == "padded") for n in shape], self.element(0.1))
        output = self.array(shape, rng.choice([source.element, self.element(0.1)]), True)
        lines = [*self.window(source, edge), self.leave(), self.write(output, at, "v")]
        if edge != "border":
            return lines
        tests = [f"{i} < 3 || {i} + 3 >= {source.name}.extent({k})" for k, i in enumerate(at)]
        kept = rng.choice(["", self.write(output, at, self.read(source, at))])
        return [f"if ({' || '.join(tests)}) {{ {kept} return; }}", *lines]

    def channels(self) -> list[str]:
        rng = self.rng
        shape = self.launch_of_rank(rng.choice([1, 2, 2, 2]))
        count = rng.choice([1, 2, 3, 3, 4, 4, 5])
        source = self.array([*shape, count], self.element(0))
        end = rng.choice([str(count), f"{source.name}.extent({len(shape)})"])
        at = [*self.indices, "c"]
        if rng.random() < 0.5:
            value = self.window(source, rng.choice(["clamp", "guard"]), ["c"])
        else:
            value = [f"v = {self.combined('v', self.read(source, at))};"]
        if rng.random() < 0.3:
            output = self.array(shape, is_written=True)
            return [
                f"{self.counted('c', end, 0.9)} {{",
                *value,
                "}",
                self.write(output, at[:-1], "v"),
            ]
        output = self.array([*shape, count], source.element, True)
        return [
            f"{self.counted('c', end, 0.9)} {{",
            *value,
            self.write(output, at, "v"),
            "v = 0; }",
        ]

    def transpose(self) -> list[str]:
        rng = self.rng
        shape = self.launch(*[(2, 3)] * (rng.random() < 0.25), (30, 150), (30, 150))
        at = self.indices
        order = [*range(len(at) - 2), -1, -2] if rng.random() < 0.85 else range(len(at))[::-1]
        straight, turned = (shape, at), ([shape[k] for k in order], [at[k] for k in order])
        (from_shape, origin), (to_shape, to) = rng.choice(
            [(turned, straight)] * 2 + [(straight, turned)]
        )
        source = self.array(from_shape, self.element())
        output = self.array(to_shape, source.element, True)
        if rng.random() < 0.5:
            return [self.leave(), f"{output.at(to)} = {source.at(origin)};"]
        value = self.combined(self.read(source, origin), self.read(self.array(shape), at))
        return [f"v = {value};", self.leave(), self.write(output, to, "v")]

    def contraction(self) -> list[str]:
        rng = self.rng
        batches = [(2, 2)] * (rng.random() < 0.1)
        *outer, height, width = shape = self.launch(*batches, (128, 200), (128, 200))
        at, depth = self.indices, self.size(*self.sizes.choice([(1, 8), (9, 50), (9, 50)]))
        is_complex = not self.is_exact and rng.random() < 0.12
        element = scalar("std::complex<float>") if is_complex else self.element(0.12)

        def factor(extent: int, index: str, is_turned: bool) -> tuple[Array, list[str], str]:
            order = -1 if is_turned else 1
            array = self.array([*outer, *[extent, depth][::order]], element)
            end = f"{array.name}.extent({len(outer) + (not is_turned)})"
            return array, [*at[:-2], *[index, "k"][::order]], end

        a, in_a, end = factor(height, "y", rng.random() < 0.3)
        b, in_b, _ = factor(width, "x", rng.random() < 0.65)
        output = self.array(shape, element, True)
        loop = self.counted("k", end, 0.7)
        if is_complex:
            step = f"sum += {a.at(in_a)} * {b.at(in_b)};"
            return [f"{element.name} sum;", f"{loop} {step}", f"{output.at(at)} = sum;"]
        p, q = self.read(a, in_a), self.read(b, in_b)
        suffix, kind = element.fields[0]
        if kind in ("float", "double", "u32", "u8") and (self.is_exact or element.is_real):
            if rng.random() < 0.2:
                place = output.at(at) + suffix
                return [rng.choice(["", f"{place} = 0;"]), f"{loop} {place} += {p} * {q};"]
        step = rng.choice(
            [
                *[f"v += {p} * {q};"] * 5,
                f"v = cleat::min(v, T({p} + {q}));",
                f"{{ const T d = {p} - {q}; v += d * d; }}",
                f"{{ v += {p} * {q}; u += {self.read(a, in_a)} * {self.read(b, in_b)}; }}",
                f"if ({p} + {q} < v) {{ v = {p} + {q}; u = T(k); }}",
                f"v += {p} * {q} * T(k % 3 + x % 2);",
            ]
        )
        last = rng.choice(["v", "v", f"s * v + 3 * {self.read(output, at)}", "v + T(y)"])
        return [
            self.leave(),
            f"T u = 0; v = {'999' if 'min' in step or '<' in step else '0'};",
            f"{loop} {step}",
            f"v = {last}{' + u' * (' u ' in step)};",
            self.leave(),
            self.write(output, at, "v"),
        ]

    def pairs(self) -> list[str]:
        rng = self.rng
        shape = self.launch((100, 600))
        bodies = self.array(shape, self.element(0.8))
        others = self.array([self.size(1, 600)], bodies.element) if rng.random() < 0.5 else bodies
        fields = [suffix for suffix, _ in bodies.element.fields]
        if rng.random() < 0.4:
            loop = f"for (const auto{rng.choice(['', '&'])} other : {others.name}) {{"
        else:
            skip = rng.choice(["", "", "", "if (k == x) continue;"])
            loop = f"{self.counted('k', f'{others.name}.size()')} {{ {skip}"
            loop += f" const auto{rng.choice(['', '&'])} other = {others.name}[k];"
        squares = [
            f"(T(other{each}) - T(own{each})) * (T(other{each}) - T(own{each}))"
            for each in fields[:3]
        ]
        step = rng.choice(
            [
                f"v += {self.combined('d', f'T(other{fields[-1]})')};",
                f"{{ v += d * T(other{fields[-1]}); u += d; }}",
                "if (d < s) v += 1;",
                f"if (d > u) {{ u = d; v = T(other{fields[0]}); }}",
            ]
        )
        return [
            f"const auto own = {bodies.name}[x]; T u = 0;",
            self.leave(),
            f"{loop} const T d = {' + '.join(squares)}; {step} }}",
            self.write(self.array(shape, is_written=True), ["x"], "v + u"),
        ]

    def rows(self) -> list[str]:
        rng = self.rng
        (count,) = self.launch((100, 400))
        width = self.size(*self.sizes.choice([(1, 12), (30, 140)]))
        matrix = self.array([count, width], self.element(0.1))
        own = self.array([count, width], self.element(0.1), True) if rng.random() < 0.5 else None
        end, at = f"{matrix.name}.extent(1)", ["x", "k"]
        lines = [self.leave()]
        for _ in range(rng.choice([1, 1, 2])):
            other = self.read(self.array([width]), ["k"]) if rng.random() < 0.5 else "s"
            term = f"{self.read(rng.choice([matrix, matrix, own or matrix]), at)} * {other}"
            step = rng.choice([f"v += {term};", f"v += {term};", f"v = cleat::max(v, T({term}));"])
            step += self.write(own, at, "v") if own and rng.random() < 0.7 else ""
            step += rng.choice(["if (v > 9 * s) break;", *[""] * 9])
            lines += [f"{self.counted('k', end)} {{ {step} }}"]
        if not own and rng.random() < 0.4:
            centres = self.array([self.size(1, 9), width], matrix.element)
            apart = f"{self.read(matrix, at)} - {self.read(centres, ['c', 'k'])}"
            lines += [
                f"{self.counted('c', f'{centres.name}.extent(0)', 0.9)} {{ T u = 0;",
                f"    {self.counted('k', end, 0.9)} {{ const T d = {apart}; u += d * d; }}",
                "    if (u < v) v = u + T(c); }",
            ]
        return [*lines, self.write(self.array([count], is_written=True), ["x"], "v")]

    def text(self) -> str:
        arrays = ",\n".join(
            f"        cleat::view<{'const ' * (not each.is_written)}{each.element.name}, "
            f"{len(each.shape)}> {each.name}"
            for each in self.arrays
        )
        indices = ", ".join(f"{name} = at[{axis}]" for axis, name in enumerate(self.indices))
        lines = [
            f"[[cleat::kernel]] void tiles{self.seed}(cleat::index<{len(self.indices)}> at, i32 r,"
            f" {self.number} s,\n{arrays}) {{",
            f"    using T = decltype(s); using I = {self.index_type};",
            f"    const I {indices};",
            "    T v = 1;",
            *(f"    {line}" for line in self.body if line),
            "}",
        ]
        return "\n".join(lines) + "\n"

    def arguments(self) -> list[str]:
        def spelt(shape: Shape) -> str:
            return "x".join(map(str, shape))

        return [
            f"tiles{self.seed}",
            f"r={self.radius}",
            f"s={37 if self.is_exact else 0.37}",
            *(
                f"{each.name}=random:{spelt(each.shape)}:seed={k}"
                for k, each in enumerate(self.arrays)
            ),
            *["--range", spelt(self.range), "--offset", spelt(self.offset)],
        ]
