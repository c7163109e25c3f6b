"""Random kernels whose work-items update the same elements: reductions and scatters, in each of
their spellings, beside updates of an item's own element.

Reals hold small whole numbers, so that the order of a sum does not show.
"""

import random

REALS = ["float", "double"]
INTEGERS = ["i32", "u32", "i64", "u64", "u8", "i16"]

# {s} is the element, {e} a value of its type, and {T} that type.
SPELLINGS = {
    "add": [
        "{s} += {e};", "{s} -= {e};", "++{s};", "{s}--;", "{s} = {s} + {e};", "{s} = {e} + {s} - 3;",
        "{s} += {e} * 2;", "{{ const {T} old = {s}; h += 5; {s} = old + {e}; }}",
        "{s} = h & 4 ? {s} + {e} : {s};", "[]({T}& to, {T} by) {{ to += by; }}({s}, {e});",
        "{{ {T} t = {s}; for (int n = 0; n < r; ++n) t += {e}; {s} = t; }}",
        "{{ const {T} t = {s}; if (h & 2) {s} = t + {e}; else {s} = t - 1; }}",
    ],
    "min": [
        "{s} = cleat::min({s}, {e});", "if ({e} < {s}) {s} = {e};", "{s} = std::min({e}, {s});",
        "{s} = {s} > {e} ? {e} : {s};", "if (h % 3 != 0 && {s} >= {e}) {s} = {e};",
        "{s} = std::min({{{s}, {e}, {T}(90)}});",
    ],
    "max": [
        "{s} = std::max({s}, {e});", "if ({e} > {s}) {s} = {e};", "if (!({e} <= {s})) {s} = {e};",
        "[]({T}& top, {T} v) {{ if (v == 7) return; if (v <= top) return; top = v; }}({s}, {e});",
    ],
    "sign": ["{s} *= {T}(h & 16 ? -1 : 1);"],
    "own": ["cleat::reduce_into({s}, {e}, [](auto p, auto q) {{ return p < q ? q : p; }});"],
}  # fmt: skip
INTEGER_SPELLINGS = {
    "or": ["{s} |= {e};", "{s} = {e} | {s};"],
    "and": ["{s} &= ~({T}(1) << h % 7);"],
    "xor": ["{s} ^= {e};"],
    "all": ["{s} = {s} && {e} != 13;"],
    "atomic": ["cleat::atomic_add({s}, {e});", "cleat::atomic_sub({s}, 1);", "{s} += {e};"],
}


class UpdateKernel:
    is_exact = True

    def __init__(self, seed: int, aligned: bool = False):
        self.rng = rng = random.Random(f"updates {seed}")
        self.seed = seed
        self.rank = rng.choice([1, 1, 2])
        self.height = rng.choice([1, 3, 14]) if self.rank == 2 else 1
        self.width = rng.choice([5, 37, 300, 2500])
        if aligned:
            self.width = -(-self.width // 16) * 16
        self.parameters: list[str] = []
        self.words: list[str] = []

    def subscript(self) -> tuple[str, int]:
        """One into an array of the size that comes with it."""
        rng, points = self.rng, self.height * self.width
        size = rng.choice([3, 64, 9000])
        return rng.choice(
            [
                *[(f"a[p] % {size}", size)] * 3,
                (f"(h + k) % {size}", size),
                ("1", 2),
                ("r", 6),
                ("k", 6),
                ("x", self.width),
                ("y", self.height),
                ("p", points),
                ("p / 3", points),
                ("p + k", points + 6),
                ("p * r + k", 5 * points + 6),
                ("y * (w - r + 2) + x", points + 2 * self.height + 20),
            ]
        )

    def updates(self, letter: str) -> list[str]:
        rng, name = self.rng, f"{letter}{self.seed}"
        of = rng.choice(REALS + INTEGERS)
        kinds = SPELLINGS if of in REALS else {**SPELLINGS, **INTEGER_SPELLINGS}
        spellings = kinds[rng.choice([*kinds, "add", "add"])]
        if rng.random() < 0.4:
            self.parameters.append(f"{of}& {name}")
            self.words.append(f"{name}=50")
            element = name
        else:
            subscript, size = self.subscript()
            self.parameters.append(f"cleat::view<{of}> {name}")
            self.words.append(f"{name}=ones:{size}")
            element = f"{name}[{subscript}]"

        def statement() -> str:
            value = rng.choice(["a[p] % 16", "h % 32", "(x + k) % 20", "v % 8"])
            update = rng.choice(spellings).format(s=element, e=f"{of}({value})", T=of)
            if "(h + k)" in element:
                # It would then read one element and write another, which is a race.
                update = update.replace("h += 5; ", "")
            around = [
                *["{}"] * 3,
                "if (v % 4 == 1) {{ {} }}",
                "if (x > 2) {{ {} }}",
                "for (int k = 0; k < r; ++k) {{ {} }}",
                "for (int k = 0; k < int(v % 3); ++k) {{ {} }}",
            ]
            return rng.choice(around).format(update)

        return [statement() for _ in range(rng.randint(1, 2))]

    def text(self) -> str:
        rng, seed = self.rng, self.seed
        body = [each for letter in "stz"[: rng.randint(1, 3)] for each in self.updates(letter)]
        body += rng.choice([[], ["if (v % 11 == 0) return;"], ["h = h * 3 + v;"]])
        rng.shuffle(body)
        lines = [
            "#include <algorithm>",
            f"[[cleat::kernel]] void updates{seed}(cleat::index<{self.rank}> at, i32 r, i32 w,",
            f"        cleat::view<const u32> a, cleat::view<u32> o{seed},",
            f"        {', '.join(self.parameters)}) {{",
            f"    const i64 y = {'at[0]' if self.rank == 2 else 0}, x = at[{self.rank - 1}];",
            "    const i64 p = y * w + x;",
            "    const int k = 0;",
            "    const u32 v = a[p];",
            "    u32 h = u32(p) * 2654435761u >> 7;",
            *(f"    {each}" for each in body),
            f"    o{seed}[p] = h;",
            "}",
        ]
        return "\n".join(lines) + "\n"

    def arguments(self) -> list[str]:
        points = self.height * self.width
        return [
            f"updates{self.seed}",
            f"r={self.rng.choice([0, 2, 3, 5])}",
            f"w={self.width}",
            f"a=random:{points}:seed=1",
            f"o{self.seed}=zeros:{points}",
            *self.words,
            *["--range", f"{self.height}x{self.width}" if self.rank == 2 else str(self.width)],
        ]
