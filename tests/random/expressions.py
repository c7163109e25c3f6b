"""Random C++ expressions whose behaviour is defined.

Two rules keep them so. Each value carries a bound on its size, and arithmetic that could overflow
a signed type is done unsigned. An operand has side effects only where C++17 orders it.
"""

import random
from collections.abc import Callable
from dataclasses import dataclass, field, replace


@dataclass(frozen=True)
class Integer:
    width: int
    signed: bool

    def __str__(self) -> str:
        return "bool" if self.width == 1 else f"{'i' if self.signed else 'u'}{self.width}"

    @property
    def promoted(self) -> "Integer":
        return I32 if self.width < 32 else self


BOOL, I32, U32 = Integer(1, False), Integer(32, True), Integer(32, False)
I64, U64 = Integer(64, True), Integer(64, False)
INTEGERS = [Integer(width, signed) for width in (8, 16, 32, 32, 64) for signed in (True, False)]

UNARY_MATH = "sin cos tan atan exp expm1 log log1p tanh sqrt cbrt floor round fabs".split()
MATH_CALLS = [
    *(f"{name}({{x}})" for name in UNARY_MATH),
    *(f"pow({{x}}, {{T}}({power}))" for power in ["2", "3", "-1", "0.4545f"]),
    *(f"{name}({{x}}, {{T}}(3))" for name in ["fmod", "remainder", "hypot", "atan2", "fmin"]),
    "fmod({x}, {T}(0.625f))",
]


def common_type(a: Integer, b: Integer) -> Integer:
    return max(a.promoted, b.promoted, key=lambda type: (type.width, not type.signed))


@dataclass(frozen=True)
class Value:
    text: str
    type: Integer
    bits: int = 64
    """The magnitude is at most 2 ** bits."""

    def __str__(self) -> str:
        return self.text

    @property
    def size(self) -> int:
        return min(self.bits, self.type.width)


@dataclass(frozen=True)
class Place:
    """An lvalue. Each {N} in the pattern stands for a subscript from 0 to N - 1."""

    pattern: str
    type: Integer
    writable: bool = True
    addressable: bool = True


@dataclass
class Function:
    name: str
    result: Integer
    parameters: list[tuple[str, Integer]]
    """How each is passed ("", "&", "*" or "const&"), and its type."""

    @property
    def pure(self) -> bool:
        return all(passing in ("", "const&") for passing, _ in self.parameters)


@dataclass
class Scope:
    places: list[Place] = field(default_factory=list)
    functions: list[Function] = field(default_factory=list)
    reads: list[Callable[["Expressions"], Value]] = field(default_factory=list)
    """Other ways to read memory."""

    def nested(self) -> "Scope":
        return replace(self, places=list(self.places), functions=list(self.functions))


class Expressions:
    def __init__(self, rng: random.Random, scope: Scope):
        self.rng = rng
        self.scope = scope

    def literal(self) -> Value:
        if self.rng.random() < 0.7:
            number = self.rng.randint(-9, 40)
            return Value(f"({number})" if number < 0 else str(number), I32, 6)
        type = self.rng.choice(INTEGERS)
        top = 1 << type.width
        pattern = self.rng.choice([top - 1, top // 2, top // 2 - 1, self.rng.randrange(top)])
        return Value(f"{type}({pattern:#x}u)", type)

    def subscript(self, count: int, depth: int = 1) -> str:
        if depth < 0 or self.rng.random() < 0.4:
            return str(self.rng.randrange(count))
        return f"u32({self.pure(depth)}) % {count}"

    def spell(self, place: Place, depth: int = 0) -> str:
        text, *rest = place.pattern.split("{")
        for part in rest:
            count, tail = part.split("}")
            text += self.subscript(int(count), depth) + tail
        return text

    def pick(self, wanted: Callable[[Place], bool]) -> Place:
        # Later declarations are likelier, or few of them would ever be used.
        places = [place for place in self.scope.places if wanted(place)]
        return self.rng.choices(places, range(3, len(places) + 3))[0]

    def addressable(self, type: Integer, writable: bool) -> list[Place]:
        return [
            place
            for place in self.scope.places
            if place.type == type and place.addressable and (place.writable or not writable)
        ]

    def read(self, depth: int = 0) -> Value:
        place = self.pick(lambda _: True)
        # The cast hides the promotion rules of bit-fields.
        text = self.spell(place, depth - 1)
        return Value(text if place.addressable else f"{place.type}({text})", place.type)

    def pure(self, depth: int) -> Value:
        if depth <= 0:
            return self.read(depth) if self.rng.random() < 0.8 else self.literal()
        forms: list[Callable[[int], Value]] = [self.arithmetic] * 4
        forms += [self.read, self.read, self.load, self.load]
        forms += [self.divide, self.shift, self.compare, self.unary, self.choose, self.convert]
        forms += [self.library, self.through_float, self.math, self.call]
        return self.rng.choice(forms)(depth - 1)

    def load(self, depth: int) -> Value:
        return self.rng.choice(self.scope.reads)(self) if self.scope.reads else self.read(depth)

    def arithmetic(self, depth: int) -> Value:
        return self.combine(self.pure(depth), self.pure(depth))

    def combine(self, a: Value, b: Value) -> Value:
        operator = self.rng.choice("++--**&|^")
        type = common_type(a.type, b.type)
        bits = a.size + b.size if operator == "*" else max(a.size, b.size) + 1
        if type.signed and bits >= type.width - 1 and operator in "+-*":
            type = replace(type, signed=False)
            a = Value(f"{type}({a})", type)
        return Value(f"({a} {operator} {b})", type, bits if type.signed else 64)

    def divide(self, depth: int) -> Value:
        a, operator = self.pure(depth), self.rng.choice("/%")
        if self.rng.random() < 0.5:
            divisor = self.rng.choice([2, 3, 7, 16, 1000, -5])
            return Value(f"({a} {operator} {divisor})", a.type.promoted)
        # A lane that is masked off here holds a divisor that would trap.
        b = self.read()
        text = f"({b} != 0 && {b} != -1 ? {a} {operator} {b} : 1)"
        return Value(text, common_type(a.type, b.type))

    def shift(self, depth: int, operand: Callable[[int], Value] | None = None) -> Value:
        a, count = (operand or self.pure)(depth), (operand or self.pure)(depth)
        type = a.type.promoted
        return Value(f"({a} {self.rng.choice(['<<', '>>'])} ({count} & {type.width - 1}))", type)

    def compare(self, depth: int) -> Value:
        a = self.pure(depth)
        if self.rng.random() < 0.5:
            # Holds for a fair share of work-items, which comparing wide numbers seldom does.
            return Value(f"(({a} & {self.rng.choice([1, 3, 6])}) {self.rng.choice('!=')}= 0)", BOOL)
        operator = self.rng.choice(["<", "<=", ">", ">=", "==", "!=", "&&", "||"])
        return Value(f"({a} {operator} {self.pure(depth)})", BOOL)

    def unary(self, depth: int) -> Value:
        a = self.pure(depth)
        type = a.type.promoted
        can_negate = not type.signed or a.size < type.width - 1
        operator = self.rng.choice("~!-" if can_negate else "~!")
        return Value(f"({operator}{a})", BOOL if operator == "!" else type)

    def choose(self, depth: int, operand: Callable[[int], Value] | None = None) -> Value:
        a, b = (operand or self.pure)(depth), (operand or self.pure)(depth)
        type = a.type if a.type == b.type else common_type(a.type, b.type)
        return Value(f"({self.compare(depth)} ? {a} : {b})", type)

    def convert(self, depth: int) -> Value:
        type = self.rng.choice([*INTEGERS, BOOL])
        return Value(f"{type}({self.pure(depth)})", type)

    def library(self, depth: int) -> Value:
        a, b = self.pure(depth), self.pure(depth)
        return self.rng.choice(
            [
                Value(f"smaller<{a.type}>({a}, {b})", a.type),
                Value(f"cleat::clamp(i32({a}), -100, i64(u8({b})))", I64, 8),
                Value(f"__builtin_popcountll({a})", I32, 7),
                Value(f"__builtin_clz(u32({a}) | 1)", I32, 5),
                Value(f"__builtin_bswap32({a})", U32),
            ]
        )

    def through_float(self, depth: int) -> Value:
        """Exact at every step, so that fusing the multiplication changes nothing."""
        real = self.rng.choice(["float", "float", "double"])
        number = f"({real}(i8({self.pure(depth)})) * {real}(u8({self.pure(depth)})) / 4 + 0.75f)"
        return self.rng.choice([Value(f"i32{number}", I32, 14), Value(f"({number} < 9)", BOOL)])

    def math(self, depth: int) -> Value:
        real = self.rng.choice(["float", "double"])
        x = f"real_of<decltype({real}())>({self.pure(depth)})"
        call = self.rng.choice(MATH_CALLS)
        return Value(f"graded(std::{call.format(x=x, T=real)})", I32, 14)

    def call(self, depth: int, pure: bool = True) -> Value:
        candidates = [
            function
            for function in self.scope.functions
            if function.pure == pure
            and all(not way or self.addressable(type, True) for way, type in function.parameters)
        ]
        if not candidates:
            return self.pure(depth) if pure else self.assign(depth)
        function = self.rng.choice(candidates)
        arguments = []
        for passing, type in function.parameters:
            if not passing:
                arguments.append(str(self.pure(depth)))
                continue
            place = self.rng.choice(self.addressable(type, passing != "const&"))
            arguments.append(("&" if passing == "*" else "") + self.spell(place))
        return Value(f"{function.name}({', '.join(arguments)})", function.result)

    def any(self, depth: int) -> Value:
        return self.effect(depth) if self.rng.random() < 0.3 else self.pure(depth)

    def effect(self, depth: int) -> Value:
        if depth <= 0:
            return self.assign(0)
        forms: list[Callable[[int], Value]] = [
            self.assign,
            self.assign,
            self.sequence,
            lambda depth: self.call(depth, pure=False),
            lambda depth: self.call(depth, pure=False),
            lambda depth: self.choose(depth, self.any),
            lambda depth: self.shift(depth, self.any),
            lambda depth: self.combine(self.effect(depth), self.literal()),
        ]
        return self.rng.choice(forms)(depth - 1)

    def sequence(self, depth: int) -> Value:
        first, second = self.any(depth), self.effect(depth)
        operator = self.rng.choice([",", " &&", " ||"])
        return Value(f"({first}{operator} {second})", second.type if operator == "," else BOOL)

    def assign(self, depth: int) -> Value:
        place = self.pick(lambda place: place.writable)
        target, type = self.spell(place), place.type
        value = self.any(depth) if depth > 0 else self.pure(0)
        wraps = type != BOOL and (type.width < 32 or not type.signed)
        forms = [f"{target} = {value}"] * 3 + [f"{target} {self.rng.choice('&|^^')}= {value}"]
        forms += [
            f"{target} {self.rng.choice('++-*')}= {U64 if type.width > 32 else U32}({value})"
        ] * 2
        forms += [f"{target} {self.rng.choice(['<<', '>>'])}= {value} & 7"]
        if wraps:
            forms += [self.rng.choice([f"{target}++", f"{target}--", f"++{target}", f"--{target}"])]
        # GCC would read i32(v = 1) as a parameter with a default.
        return Value(f"(({type})({self.rng.choice(forms)}))", type)
