"""Random grouped kernels, in which all the work-items of a group reach each barrier equally often,
but may take different ways from one to the next.
"""

import math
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


class LaneKernel(GroupKernel):
    """With the groups that CPUs run as vectors, and more that must last across a barrier."""

    def __init__(self, seed: int):
        super().__init__(seed)
        self.rng = rng = random.Random(f"group lanes {seed}")
        self.is_ragged = False
        self.shape = rng.choice([[8], [16], [24], [48], [64], [2, 16], [3, 8], [2, 32], [2, 3, 8]])
        self.size = math.prod(self.shape)

    def uniform(self, counters: list[str]) -> str:
        choices = ["n", "n - 2", "i32(group % 3)", "i32(a[group] & 3)", "i32(common & 3)"]
        return self.rng.choice([*choices, *counters, *counters])

    def alone(self, depth: int) -> str:
        if self.rng.random() < 0.5:
            return super().alone(depth).replace("[at.global]", "[item]")
        return self.rng.choice(
            [
                "cells[h % 5] += h;",
                "h += cells[place % 5] + *own;",
                "is_odd = is_odd != (h & 1); if (is_odd) h += 7;",
                "if (h & 2) narrow += h; h ^= narrow;",
                "cleat::atomic_add(counts[h % 3], h);",
                "cleat::atomic_max(counts[3], h >> 9);",
            ]
        )

    def together(self) -> str:
        if self.rng.random() < 0.5:
            return super().together()
        return self.rng.choice(
            [
                "h += common; common = common * 3 + 1; h ^= common; at.barrier();",
                "if (place == size - 1) shared[0] = h; at.barrier(); common += shared[0]; "
                "at.barrier();",
                "at.barrier(); h += counts[place % 4]; at.barrier();",
                "at.barrier(); h += o[first + size - 1 - place]; at.barrier(); o[item] += h;",
                "shared[place] = h; for (i32 gap = 4; gap > 0; gap /= 2) { at.barrier(); "
                "if (place < gap) shared[place] += shared[place + gap]; } at.barrier(); "
                "h += shared[0]; at.barrier();",
            ]
        )

    def text(self) -> str:
        result = "o[item] += h + cells[2]"
        return f"""[[cleat::kernel]] void k{self.seed}(
        cleat::grouped<{", ".join(map(str, self.shape))}> at, i32 n,
        cleat::view<const u32> a, cleat::view<u32> o{self.seed}) {{
constexpr i32 size = {self.size};
[[cleat::local]] static u32 shared[size], counts[4];
const i32 place = at.flat_local();
const i64 group = at.group[0] * at.group_count(at.rank - 1) * (at.rank > 1) + at.group[at.rank - 1];
const i64 first = group * size, item = first + place;
const auto o = o{self.seed};
const u32* own = &a[item];
u32 h = *own + at.global[0] * 5 + at.global[at.rank - 1], common = n + group, cells[5] = {{}};
u8 narrow = 1;
bool is_odd = false;
if (place < 4) counts[place] = 0;
at.barrier();
{self.body(2, [], [f"{result}; return"])}{self.statement(2, [], [])}
{self.together()}
{self.rng.choice(["", "if (h % 5 == 0) return;"])}
{self.alone(1)}
{result};
}}
"""

    def arguments(self) -> list[str]:
        # With many groups, a work-item takes several.
        sizes = [*self.shape[:-1], self.shape[-1] * self.rng.choice([3, 67])]
        sizes[0] *= 2
        items = math.prod(sizes)
        arrays = [f"a=random:{items}", f"o{self.seed}=zeros:{items}"]
        return [f"k{self.seed}", "n=3", *arrays, "--range", "x".join(map(str, sizes))]
