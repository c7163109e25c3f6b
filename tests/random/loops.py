"""Random kernels of counted loops in every spelling: up and down, in strides, on integers and
pointers, with the step and the test anywhere, and with the counters read afterwards."""

import random

WIDTH = 28


class LoopKernel:
    is_exact = True

    def __init__(self, seed: int, aligned: bool = False):
        self.rng = random.Random(f"loops {seed}")
        self.seed = seed
        self.rows = self.rng.choice([16, 19, 35]) * (8 if aligned else 1)

    def bound(self, most: int) -> str:
        """From 0 to `most`: a literal, the same for all items, or each item's own."""
        choices = [str(self.rng.randint(0, most)), f"r % {most}", f"(r * 3) % {most}"]
        return self.rng.choice([*choices, *choices, f"i32(i % {most})", f"i32(h % {most})"])

    def extras(self, may_continue: bool) -> list[str]:
        choices = ["", "", "", "if (h % 7 == 0) break;", "if (h % 13 == 0) goto done;"]
        choices += ["h += *q++;", "h ^= m; m += 3;", "h += n--;", f"v{self.seed}(i, n++ & 15) += h;"]
        choices += ["if (h & 2) continue;"] * may_continue
        return [self.rng.choice(choices) for _ in range(2)]

    def loop(self) -> str:
        rng = self.rng
        kind = rng.choice(["i32", "i32", "u32", "i64", "u64", "pointer", "flat"])
        up, step = rng.random() < 0.6, rng.choice([1, 1, 1, 2, 3])
        # Every counter stays inside its row, and above 0.
        origin = {"pointer": "&a(i, 0)", "flat": "i * a.extent(1)"}.get(kind, f"{kind}(0)")
        use = {"pointer": "*k", "flat": "a.data()[k]"}.get(kind, "a(i, k)")
        test = rng.choice(["<", "<", "<=", "!="])
        low = f"{origin} + 6 + low"
        high = f"{origin} + 6 + {'low + high' if test == '!=' else 'high'}"
        if test == "!=":
            step = 1
        start, end = (low, high) if up else (high, low)
        move = rng.choice([f"k += {step}", "++k"] if up else [f"k -= {step}", "--k"])

        def goes_on(k: str) -> str:
            smaller, larger = (k, "end") if up else ("end", k)
            mirrored = f"{larger} {test.replace('<', '>')} {smaller}"
            return rng.choice([f"{smaller} {test} {larger}", mirrored])

        shape = rng.choice(["for", "for", "while", "early", "post", *["do"] * (test != "!=")])
        before, after = self.extras(shape in ("for", "post", "do"))
        body = f"{before} h = h * 31 + {use}; {after}"
        whole = {
            "for": f"for (; {goes_on('k')}; {move}) {{ {body} }}",
            "while": f"while ({goes_on('k')}) {{ {body} {move}; }}",
            "early": f"while ({goes_on('k')}) {{ {move}; {body} }}",
            "post": f"while ({goes_on('k++' if up else 'k--')}) {{ {body} }}",
            "do": f"do {{ {body} }} while ({goes_on(f'({move})')});",
        }[shape]
        last = rng.choice(["", f"h += u32(k - ({origin})) + m * 5 + n * 7 + u32(q - &a(i, 0));"])
        around = rng.choice(["", "", "for (int pass = 0; pass < r; ++pass)", "if (h & 1)"])
        return (
            f"{around} {{ const i32 low = {self.bound(4)}, high = {self.bound(9)};\n"
            f"        auto k = {start}; const auto end = {end}; auto* q = &a(i, 0);\n"
            f"        {rng.choice(['u32', 'i32', 'i64'])} m = 1, n = 20;\n"
            f"        {whole} {last} }}"
        )

    def text(self) -> str:
        seed = self.seed
        lines = [
            f"[[cleat::kernel]] void loops{seed}(cleat::index<1> i, i32 r,",
            f"        cleat::view<const u32, 2> a, cleat::view<u32, 2> v{seed},",
            f"        cleat::view<u32> o{seed}) {{",
            "    u32 h = i * 2654435761u >> 7;",
            *(f"    {self.loop()}" for _ in range(self.rng.randint(1, 3))),
            f"    done: o{seed}[i] = h;",
            "}",
        ]
        return "\n".join(lines) + "\n"

    def arguments(self) -> list[str]:
        return [
            f"loops{self.seed}",
            f"r={self.rng.choice([0, 2, 3, 5])}",
            f"a=random:{self.rows}x{WIDTH}:seed=1",
            f"v{self.seed}=random:{self.rows}x{WIDTH}:seed=2",
            f"o{self.seed}=zeros:{self.rows}",
            *["--range", str(self.rows)],
        ]
