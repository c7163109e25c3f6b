"""Random kernels that are about their loads: tables, gathers of neighbours, loads that repeat or
stay the same in a loop, the index of a best element, rows of narrow elements and of structs, and
accesses under masks. They also divide 64-bit integers, and split floats."""

import random

from edges import INDEX_TYPES

ELEMENTS = ["u8", "u8", "i16", "u32", "u32", "i32", "u64"]


class LoadKernel:
    is_exact = True

    def __init__(self, seed: int, aligned: bool = False):
        self.rng = rng = random.Random(f"loads {seed}")
        self.seed = seed
        self.element, self.entry, self.constant = (rng.choice(ELEMENTS) for _ in range(3))
        self.rows = rng.choice([16, 19, 35, 50])
        # Around a block of the transposition, and past the size of a buffer.
        self.width = rng.choice([9, 15, 16, 17, 33, 63, 64, 65, 130, 300, 1100])
        # Around the sizes that permutes look up.
        self.entries, self.constants = (
            rng.choice([6, 16, 31, 32, 33, 65, 128, 255, 256, 257, 1024, 1030]) for _ in range(2)
        )
        if aligned:
            self.rows, self.width = 8 * self.rows, -(-self.width // 4) * 4

    def use(self, value: str) -> str:
        return f"h = h * {self.rng.randrange(3, 99, 2)} + u32({value}) + u32(u64({value}) >> 32);"

    def lookup(self) -> str:
        return self.use(
            self.rng.choice(
                [
                    "t[h % t.size()]",
                    "t[t.size() - 1 - (h & 3)]",
                    f"c{self.seed}.at[h % {self.constants}]",
                    f"c{self.seed}.at[u64(t[h % 5]) % {self.constants}]",
                    "a(h % a.extent(0), (h >> 8) % w)",
                    "a(i, h % w)",
                    "a(i, r)",
                    "t[(i + (h > 1u << 24)) % t.size()]",
                    "a.data()[u8(i) + 3]",
                ]
            )
        )

    def neighbours(self) -> str:
        rng, own = self.rng, f"v{self.seed}"
        form, room = rng.choice(
            [("t[{}]", "t.size()"), ("a(i / 2, {})", "w"), (own + "(i, {})", "w")]
        )
        between = [""] * 5 + [
            f"{own}(i, (k + 1) % w) = h;",
            "if (h & 16) k = 1;",
            "if (h % 5 == 0) break;",
            f"if (h & 2) {{ {self.use(form.format('k'))} }}",
        ]
        steps = [
            self.use(form.format(f"k + {rng.randint(-1, 3)}")) + rng.choice(between)
            for _ in range(rng.randint(2, 5))
        ]
        start = f"{rng.choice(INDEX_TYPES)} k = 1 + h % ({room} - 4);"
        return f"do {{ {start} {' '.join(steps)} }} while (false);"

    def best_of_row(self) -> str:
        rng = self.rng
        array = rng.choice(["a", "a", f"v{self.seed}"])
        better = rng.choice(["<", ">", "<=", ">="])
        end = rng.choice(["w", "w", "r + 1", "1 + h % w"])
        extra = rng.choice([*[""] * 4, f"v{self.seed}(i, k) ^= 85;", "if (k == 6) break;"])
        if rng.random() < 0.3:
            find = rng.choice(["max_element", "min_element"])
            return f"h += std::{find}(&{array}(i, 0), &{array}(i, 0) + ({end})) - &{array}(i, 0);"
        sides = [f"{array}(i, k)", f"{array}(i, best)"]
        rng.shuffle(sides)
        test = f"{sides[0]} {better} {sides[1]}"
        choice = rng.choice(
            [
                f"if ({test}) best = k;",
                f"if ({test}) {{ best = k; h += 3; }}",
                f"if ({test}) best = k - 1;",
                f"best = {test} ? best : k;",
                f"if ({test}) best = k; {self.use(f'{array}(i, best)')}",
            ]
        )
        index = rng.choice(INDEX_TYPES)
        loop = f"for ({index} k = 1, end = {end}; k < end; ++k) {{ {choice} {extra} }}"
        return f"{index} best = 0; {loop} h = h * 3 + best;"

    def walk(self) -> str:
        rng, own = self.rng, f"v{self.seed}"
        apart = rng.choice([1, 1, 1, 2, 3, 4])

        def step() -> str:
            field = f"k * {apart} + {rng.randrange(apart)}"
            return rng.choice(
                [
                    *[self.use(f"a(i, {field})")] * 3,
                    self.use(f"{own}(i, k)"),
                    self.use(rng.choice(["t[i % 5]", "a(i, 2)", f"{own}(i, 3)"])),
                    f"{own}(i, k) = h >> 5;",
                    f"if (r > 2) {own}(i, k) += h;",
                    f"if (a(i, {field}) & 1) h ^= a(i, {field});",
                    f"for (int j = 0; j < {rng.choice(['r', 'i32(h & 3)'])}; ++j) h += a(i, k) * j;",
                    f"for (int j = 0; j < r; ++j) h = h * 3 + a(i, j) + {own}(i, k);",
                ]
            )

        body = " ".join(step() for _ in range(rng.randint(1, 3)))
        if rng.random() < 0.25:
            return f"for (i64 k = w / {apart} - 1; k >= 0; --k) {{ {body} }}"
        return f"for ({rng.choice(INDEX_TYPES)} k = 0; k < w / {apart}; ++k) {{ {body} }}"

    def under_mask(self) -> str:
        own = f"m{self.seed}[i]"
        return self.rng.choice(
            [f"if (h & 8) {own} = h;", f"if (h % 3 == 0) {{ {self.use(own)} }}"]
        )

    def division(self) -> str:
        rng = self.rng
        kind = rng.choice(["u64", "i64"])
        wide = "(h * 0x9e3779b97f4a7c15)"
        divisor = rng.choice(
            [
                f"{kind}({wide} * 5) >> h % 60 | 2",
                f"{kind}(r) * 1000000007 + 3",
                rng.choice(["3", "10", "1000000007", "-7", "0x7fffffffffffffe7"]),
            ]
        )
        return self.use(f"{kind}({wide}) {rng.choice('/%')} {kind}({divisor})")

    def split(self) -> str:
        x = f"{self.rng.choice(['float', 'double'])} x = (i32(h) >> 12) / 64.0f, whole; int power;"
        parts = ["std::modf(x, &whole) * 64", "whole", "std::frexp(x, &power) * 1048576", "power"]
        return x + "".join(f"h = h * 5 + i32({part});" for part in parts)

    def statement(self) -> str:
        kinds = [self.lookup, self.neighbours, self.best_of_row, self.walk] * 2
        text = self.rng.choice([*kinds, self.under_mask, self.division, self.split])()
        around = ["", "", "", "", "for (int pass = 0; pass < r; ++pass)", "if (h & 1)"]
        return f"{self.rng.choice(around)} {{ {text} }}"

    def text(self) -> str:
        seed, rows, size = self.seed, f"{self.element}, 2", self.constants
        lines = [
            "#include <algorithm>",
            "#include <cmath>",
            f"constexpr auto c{seed} = [] {{",
            f"    struct {{ {self.constant} at[{size}]; }} made{{}};",
            f"    for (u64 k = 0; k < {size}; ++k) made.at[k] = (k + 1) * 0x9e3779b97f4a7c15 >> 13;",
            "    return made;",
            "}();",
            f"[[cleat::kernel]] void loads{seed}(cleat::index<1> i, i32 r,",
            f"        cleat::view<const {rows}> a, cleat::view<const {self.entry}> t,",
            f"        cleat::view<{rows}> v{seed}, cleat::view<{self.entry}> m{seed},",
            f"        cleat::view<u32> o{seed}) {{",
            "    const i64 w = a.extent(1);",
            "    u32 h = i * 2654435761u >> 7;",
            *(f"    {self.statement()}" for _ in range(self.rng.randint(2, 4))),
            f"    o{seed}[i] = h;",
            "}",
        ]
        return "\n".join(lines) + "\n"

    def arguments(self) -> list[str]:
        shape = f"{self.rows}x{self.width}"
        return [
            f"loads{self.seed}",
            f"r={self.rng.choice([0, 2, 3, 5])}",
            f"a=random:{shape}:seed=1",
            f"t=random:{self.entries}:seed=2",
            f"v{self.seed}=random:{shape}:seed=3",
            f"m{self.seed}=random:{self.rows}:seed=4",
            f"o{self.seed}=zeros:{self.rows}",
            *["--range", str(self.rows)],
        ]
