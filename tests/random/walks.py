"""Random kernels in which each item walks rows of its own, searches, and indexes a short private
array by its data."""

import random

from edges import INDEX_TYPES, SIGNED, choose_array


class WalkKernel:
    is_exact = True

    def __init__(self, seed: int, aligned: bool = False):
        self.rng = rng = random.Random(f"walks {seed}")
        self.seed = seed
        self.element = rng.choice(["u32", "u32", "i32", "u64", "u8"])
        self.cell = rng.choice(["u8", "i16", "u32", "u64"])
        self.cells = rng.choice([2, 3, 8, 9, 16])
        self.rows = rng.choice([16, 19, 35])
        # Around a block of the transposition, and around the sizes of the buffers.
        self.width = rng.choice([2, 5, 6, 7, 8, 13, 31, 33, 64, 67, 131, 259])
        if aligned:
            self.rows, self.width = 8 * self.rows, -(-self.width // 4) * 4

    def element_at(self, array: str, k: str) -> str:
        forms = [
            *["{a}(i, {k})"] * 6,
            "{a}.data()[i * w + {k}]",
            "{a}.data()[i32(i) * i32(w) + i32({k})]",
            "{a}(i, w - 1 - {k})",
            "{a}(i, {k} / 2)",
            "{a}(i, {k} + 1 < w ? {k} + 1 : 0)",
        ]
        if array == "a":
            forms += ["a(a.extent(0) - 1 - i, {k})", "a(pass, {k})", "a(pass * i % 16, {k})"]
            forms += ["a(pass % 2 * i, {k})", "a(cleat::min(i + pass, a.extent(0) - 1), {k})"]
        return self.rng.choice(forms).format(a=array, k=k)

    def walk(self) -> str:
        rng, own = self.rng, choose_array(self.seed)
        start = rng.choice(["0", "0", "0", "1", "r", "pass", "h % 2"])
        test = rng.choice(["k < w", "k < w", "k <= w - 1", "k < w - 1", "k < w / 2", "k + 1 < w"])
        step = rng.choice([*["++k"] * 7, "k += 2"])

        def statement() -> str:
            return rng.choice(
                [
                    *[f"h = h * 31 + {self.element_at('a', 'k')};"] * 3,
                    f"h = h * 7 + {self.element_at(f'v{self.seed}', 'k')};",
                    f"{self.element_at(own, 'k')} = h + k;",
                    f"{own}(i, k) ^= {self.element_at('a', 'k')} + h;",
                    f"if (h % 3 == 0) h += {self.element_at('a', 'k')};",
                    rng.choice(
                        [
                            f"if ({when}) {jump};"
                            for when in ["k == r + 2", "h % 29 == 0"]
                            for jump in ["break", "continue", "return"]
                        ]
                    ),
                ]
            )

        body = " ".join(statement() for _ in range(rng.choice([1, 1, 2, 3])))
        if rng.random() < 0.25:
            return f"for ({rng.choice(SIGNED)} k = w - 1; k >= i32({start}); --k) {{ {body} }}"
        return f"for ({rng.choice(INDEX_TYPES)} k = {start}; {test}; {step}) {{ {body} }}"

    def search(self) -> str:
        rng = self.rng
        key = rng.choice(["a(i, 0)", "a(i, pass % w)", "h % 100", f"v{self.seed}(i, 1)"])
        found = f"{rng.choice(['a(0, k)', 'a(i, k)'])} {rng.choice('<>')} {key}"
        loop = rng.choice(
            [
                f"while (k < w && !({found})) ++k;",
                f"for (; k < w; ++k) {{ if (k == r) continue; if ({found}) break; h += a(i, 1); }}",
                f"for (; k < w; ++k) {{ if (h & 1 << k % 8) continue; if ({found}) break; }}",
                f"for (; k < w; ++k) {{ if (k > r && {found}) break; v{self.seed}(i, 1) += 9; }}",
                f"while (k < w) {{ if ({found}) break; if (a(i, k) & 1) ++k; ++k; }}",
            ]
        )
        return f"{{ {rng.choice(INDEX_TYPES)} k = {rng.choice('01r')}; {loop} h = h * 3 + k; }}"

    def private_statement(self) -> str:
        n = self.cells
        return self.rng.choice(
            [
                f"cells[h % {n}] += a(i, 0);",
                f"if (h & 4) cells[(h >> 3) % {n}] = h; else h += cells[u32(a(i, 1)) % {n}];",
                f"if (const u32 k = h % {2 * n}; k < {n}) h = h * 5 + cells[k]++;",
                f"for (int k = 1; k < {n}; ++k) {{ const auto moved = cells[k]; int at = k; "
                "for (; at > 0 && cells[at - 1] > moved; --at) cells[at] = cells[at - 1]; "
                "cells[at] = moved; }",
            ]
        )

    def statement(self) -> str:
        rng = self.rng
        text = rng.choice([self.walk, self.walk, self.walk, self.search, self.private_statement])()
        around = ["", "", "", "for (int pass = 0; pass < r; ++pass)", "if (r > 1)", "if (h & 1)"]
        return f"{rng.choice(around)} {{ {text} }}"

    def text(self) -> str:
        seed, rows = self.seed, f"{self.element}, 2"
        lines = [
            f"[[cleat::kernel]] void walks{seed}(cleat::index<1> i, i32 r,",
            f"        cleat::view<const {rows}> a, cleat::view<{rows}> v{seed},",
            f"        cleat::view<{rows}> alt{seed}, cleat::view<u32> o{seed}) {{",
            "    const i64 w = a.extent(1), pass = 1;",
            "    u32 h = i * 2654435761u >> 7;",
            f"    {self.cell} cells[{self.cells}];",
            f"    for (int k = 0; k < {self.cells}; ++k) cells[k] = h >> k;",
            *(f"    {self.statement()}" for _ in range(self.rng.randint(1, 4))),
            "    for (const auto each : cells) h = h * 11 + each;",
            f"    o{seed}[i] = h;",
            "}",
        ]
        return "\n".join(lines) + "\n"

    def arguments(self) -> list[str]:
        shape = f"{self.rows}x{self.width}"
        return [
            f"walks{self.seed}",
            f"r={self.rng.choice([0, 2, 3, 5])}",
            f"a=random:{shape}:seed=1",
            f"v{self.seed}=random:{shape}:seed=2",
            f"alt{self.seed}=random:{shape}:seed=3",
            f"o{self.seed}=zeros:{self.rows}",
            *["--range", str(self.rows)],
        ]
