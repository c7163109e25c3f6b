"""Random grouped kernels, in which all the work-items of a group reach each barrier equally often,
but may take different ways from one to the next.
"""

import random


class GroupKernel:
    is_exact = True

    def __init__(self, seed: int):
        self.rng = rng = random.Random(f"groups {seed}")
        self.seed = seed
        self.size = rng.choice([2, 4, 7, 8, 16, 32])
        self.counters = 0
        # The others are plainly uniform, and keep their barriers as written.
        self.is_ragged = rng.random() < 0.4

    def uniform(self, counters: list[str]) -> str:
        choices = ["n", "n - 2", "i32(at.group % 3)", "i32(a[at.group] & 3)", *counters, *counters]
        if self.is_ragged:
            choices += ["(place + n) - i32(at.global % size)"]
        return self.rng.choice(choices)

    def alone(self, depth: int) -> str:
        """What a work-item does by itself."""
        rng = self.rng
        step = f"h = h * {rng.randrange(3, 99, 2)} + {rng.choice(['place', '1', 'a[at.global]'])};"
        if depth == 0:
            return rng.choice([step, step, f"o{self.seed}[at.global] ^= h;"])
        test = rng.choice(["place == 0", "place < n", "h & 4", "place % 2 == 1"])
        inner = self.alone(depth - 1)
        return rng.choice(
            [
                f"if ({test}) {{ {inner} }}",
                f"if ({test}) {{ {inner} }} else {{ {step} }}",
                f"for (i32 j = 0; j < place % 3; ++j) {{ {inner} }}",
                f"for (i32 j = 0; j < n; ++j) {{ if ({test}) {{ {inner} }} }}",
            ]
        )

    def together(self) -> str:
        other = self.rng.choice(["(place + 1) % size", "size - 1 - place", "0", "h % size"])
        exchange = f"shared[place] = h; at.barrier(); h += shared[{other}]; at.barrier();"
        return self.rng.choice(
            [
                exchange,
                exchange,
                "at.barrier();",
                "h += cleat::group_reduce(at, h);",
                "h ^= cleat::group_inclusive_scan(at, h * 3);",
                f"h += cleat::group_broadcast(at, h, {other});",
            ]
        )

    def statement(self, depth: int, counters: list[str], exits: list[str]) -> str:
        rng = self.rng
        kinds = ["alone", "alone", "together", "together", "exit"]
        if depth > 0:
            kinds += ["branch", "loop"] * 2 + ["ragged"] * 2 * self.is_ragged
        kind = rng.choice(kinds)
        test = f"{self.uniform(counters)} {rng.choice(['<', '==', '!=', '>'])} {rng.randrange(3)}"
        if kind == "alone":
            return self.alone(rng.randrange(3))
        if kind == "together":
            return self.together()
        if kind == "exit":
            return f"if ({test}) {{ {self.alone(1)} {rng.choice(exits)}; }}" if exits else ""
        if kind == "branch":
            first, second = (self.body(depth - 1, counters, exits) for _ in range(2))
            return f"if ({test}) {{\n{first}}}" + rng.choice(["", f" else {{\n{second}}}"])

        self.counters += 1
        k, bound = f"k{self.counters}", self.uniform(counters)
        if kind == "ragged":
            shared_passes = f"if ({k} < {bound}) {{\n{self.body(depth - 1, [*counters, k], [])}}}"
            return (
                f"for (i32 {k} = 0; {k} < {bound} + place; ++{k}) {{\n"
                f"{self.alone(1)}\n{shared_passes}\n{self.alone(1)}\n}}"
            )
        inner = self.body(depth - 1, [*counters, k], [*exits, "break", "continue"])
        return rng.choice(
            [
                f"for (i32 {k} = 0; {k} < {bound}; ++{k}) {{\n{inner}}}",
                f"{{ i32 {k} = 0; do {{\n{inner}}} while (++{k} < {bound}); }}",
            ]
        )

    def body(self, depth: int, counters: list[str], exits: list[str]) -> str:
        count = self.rng.randint(1, 3)
        return "".join(self.statement(depth, counters, exits) + "\n" for _ in range(count))

    def text(self) -> str:
        result = f"o{self.seed}[at.global] += h"
        return f"""[[cleat::kernel]] void k{self.seed}(cleat::grouped<{self.size}> at, i32 n,
        cleat::view<const u32> a, [[cleat::range]] cleat::view<u32> o{self.seed}) {{
constexpr i32 size = {self.size};
[[cleat::local]] static u32 shared[size];
const i32 place = at.local;
u32 h = a[at.global];
{self.body(2, [], [f"{result}; return"])}{self.statement(2, [], [])}
{self.together()}
{self.alone(1)}
{result};
}}
"""

    def arguments(self) -> list[str]:
        items = 3 * self.size
        return [f"k{self.seed}", "n=3", f"a=random:{items}", f"o{self.seed}=zeros:{items}"]
