"""What SASS's integer and predicate instructions compute. All other values are unknown: None."""

import functools
import itertools
import operator
import re
import struct
from collections.abc import Callable, Sequence
from typing import Any

from sass import CannotCount, Instruction

Value = int | None
Source = Callable[[], Value]
Action = Callable[[], None]

WORD = 2**32 - 1
REGISTER = re.compile(r"(U?R)(\d+)")
PREDICATE = re.compile(r"!?U?P[\dT]")
COMPARISONS = {
    "LT": operator.lt, "LE": operator.le, "GT": operator.gt, "GE": operator.ge,
    "EQ": operator.eq, "NE": operator.ne,
}  # fmt: skip
# Past this, the sine and cosine of a float take a slow path that is not a call.
LARGE_ANGLE = "105615"
# As the tables of LOP3, over its first two operands.
COMBINATIONS = {"AND": 0xC0, "OR": 0xFC, "XOR": 0x3C}


def signed(value: int, bits: int = 32) -> int:
    return (value + (1 << bits - 1)) % (1 << bits) - (1 << bits - 1)


def registers_from(name: str, count: int) -> list[str]:
    """A wide operand names only its first register."""
    found = REGISTER.fullmatch(name)
    return [f"{found[1]}{int(found[2]) + k}" for k in range(count)] if found else [name] * count


@functools.lru_cache(maxsize=4096)
def by_table(table: int, operands: tuple[Value, ...], ones: int) -> Value:
    """A bitwise function of three operands. It is known if the unknown ones make no difference."""
    results = set()
    for a, b, c in itertools.product(*[(0, ones) if x is None else (x,) for x in operands]):
        result = 0
        for row in range(8):
            if table >> row & 1:
                result |= (a if row & 4 else ~a) & (b if row & 2 else ~b) & (c if row & 1 else ~c)
        results.add(result & ones)
    return results.pop() if len(results) == 1 else None


def permuted(low: int, selector: int, high: int) -> int:
    result = 0
    for k in range(4):
        choice = selector >> 4 * k & 15
        byte = (high << 32 | low) >> 8 * (choice & 7) & 255
        result |= (255 * (byte >> 7) if choice & 8 else byte) << 8 * k
    return result


def float_bits(value: float) -> int:
    return int.from_bytes(struct.pack("<f", value), "little")


def float_of(bits: int) -> float:
    return float(struct.unpack("<f", struct.pack("<I", bits))[0])


def rounded_up(value: int) -> int:
    bits = float_bits(value)
    return bits + (float_of(bits) < value)


class Registers:
    """One work-item's registers, and the constant bank that holds the launch and its arguments."""

    def __init__(self, bank: bytes, special: dict[str, int]) -> None:
        self.bank = bank
        self.values: dict[str, Value] = dict(special)

    def source(self, text: str, words: int = 1) -> Source:
        """A negated word is 2^32 less it, so that sums carry as the hardware's do."""
        values, ones = self.values, (1 << 32 * words) - 1
        if re.fullmatch(r"-?(0x[0-9a-f]+|\d+)", text):
            literal = int(text, 0) & ones
            return lambda: literal
        if text[0] in "-~!":
            whole, inner = (
                {"-": ones + 1, "~": ones, "!": 1}[text[0]],
                self.source(text[1:], words),
            )
            return lambda: None if (value := inner()) is None else whole - value
        if text in ("RZ", "URZ", "SRZ", "PT", "UPT"):
            fixed = int(text.endswith("T"))
            return lambda: fixed
        if text.startswith("c["):
            return self.constant(text, 4 * words)
        if text.endswith(".SIGN"):
            word = self.source(text.removesuffix(".SIGN"))
            return lambda: None if (value := word()) is None else value >> 31
        if words == 2:
            low, high = registers_from(text, 2)
            return lambda: (
                None
                if (a := values.get(low)) is None or (b := values.get(high)) is None
                else b << 32 | a
            )
        return lambda: values.get(text)

    def address(self, text: str) -> Source:
        """The sum in an operand's last brackets."""
        terms = [
            self.source(term.split(".")[0], 2 if term.endswith(".64") or term[0] in "-0" else 1)
            for term in text.rpartition("[")[2].removesuffix("]").split("+")
        ]

        def total() -> Value:
            parts: list[Any] = [term() for term in terms]
            return None if None in parts else sum(parts) % 2**64

        return total

    def constant(self, text: str, size: int) -> Source:
        if not text.startswith("c[0x0]"):
            return lambda: None
        address = self.address(text)
        return lambda: (
            None if (at := address()) is None else int.from_bytes(self.bank[at:][:size], "little")
        )

    def assign(
        self, targets: Sequence[str], sources: Sequence[Source], compute: Callable[..., int]
    ) -> Action:
        """Spreads a result over registers from its low word up. What is left is a count of
        carries, for the predicates among the targets."""
        values = self.values
        words = [name for name in targets if not PREDICATE.fullmatch(name)]
        carries = [name for name in targets if PREDICATE.fullmatch(name)]

        def act() -> None:
            given = [source() for source in sources]
            if None in given:
                values.update(dict.fromkeys(targets))
                return
            result = compute(*given)
            for name in words:
                values[name] = result & WORD
                result >>= 32
            for k, name in enumerate(carries):
                values[name] = int(result > k)

        return act


def arithmetic(state: Registers, opcode: str, instruction: Instruction) -> Action | None:
    """The instructions whose result is unknown if any operand is."""
    has = set(instruction.modifiers)
    target, *rest = instruction.operands
    carries = list(itertools.takewhile(PREDICATE.fullmatch, rest))
    rest = rest[len(carries) :]
    number: Callable[[int], int] = (lambda x: x & WORD) if "U32" in has else signed

    def result(compute: Callable[..., int], words: int = 1, wide: Sequence[int] = ()) -> Action:
        sources = [state.source(text, 2 if k in wide else 1) for k, text in enumerate(rest)]
        return state.assign([*registers_from(target, words), *carries], sources, compute)

    def bounded(a: int, b: int, is_minimum: int) -> int:
        chosen = (min if is_minimum else max)(number(a), number(b))
        return max(chosen, 0) if "RELU" in has else chosen

    if any(name.endswith("x2") for name in has):
        return None
    match opcode:
        case "MOV" | "R2UR" | "S2R" | "S2UR":
            return result(lambda a, *_: a)
        case "CS2R":
            return result(lambda a: a, 1 if "32" in has else 2)
        case "LDC" if has <= {"64"}:
            return result(lambda a: a, 1 + len(has), [0] if has else [])
        case "LDC":
            bits = int(instruction.modifiers[0][1:])
            is_signed = instruction.modifiers[0][0] == "S"
            return result(lambda a: signed(a, bits) if is_signed else a % (1 << bits))
        case "IADD3" if "64" in has:
            return result(lambda *terms: sum(terms), 2, range(3))
        case "IADD3" | "VIADD":
            return result(lambda *terms: sum(terms))
        case "IMAD" if "WIDE" in has or "HI" in has:
            shift = 32 if "HI" in has else 0
            return result(
                lambda a, b, *terms: number(a) * number(b) % 2**64 + sum(terms) >> shift,
                1 if shift else 2,
                [2],
            )
        case "IMAD":
            return result(lambda a, b, *terms: a * b + sum(terms))
        case "LEA":
            # A sign on the first operand applies after the shift.
            sign, rest[0] = rest[0][0], rest[0].lstrip("-~")

            def scaled(low: int, addend: int, *more: int) -> int:
                if "HI" in has and "SX32" not in has:
                    low, more = more[0] << 32 | low, more[1:]
                elif "SX32" in has:
                    low = signed(low)
                part = low << more[0] >> (32 if "HI" in has else 0) & WORD
                part = {"-": WORD + 1 - part, "~": WORD - part}.get(sign, part)
                return part + addend + sum(more[1:])

            return result(scaled)
        case "SHF":
            limit = 64 if has & {"U64", "S64"} else 32

            def shifted(low: int, count: int, high: int) -> int:
                pair = (signed(high) if has & {"S32", "S64"} else high) << 32 | low
                count = count % limit if "W" in has else min(count, limit)
                return (pair << count if "L" in has else pair >> count) >> 32 * ("HI" in has)

            return result(shifted)
        case "IMNMX" | "VIMNMX":
            return result(bounded)
        case "VIADDMNMX":
            return result(lambda a, b, c, is_minimum: bounded(a + b, c, is_minimum))
        case "IABS":
            return result(lambda a: abs(signed(a)))
        case "PRMT" if not has:
            return result(permuted)
        case "SGXT":
            return result(lambda a, bits: a % (1 << bits) if "U32" in has else signed(a, bits))
        # Integer division starts from a reciprocal in floats.
        case "I2F" if "RP" in has:
            is_wide = "U64" in has
            return result(lambda a: rounded_up(a if is_wide else number(a)), 1, [0] * is_wide)
        case "MUFU" if has == {"RCP"} and REGISTER.fullmatch(rest[0]):
            return result(lambda a: float_bits(1 / float_of(a)) if a >> 23 & 255 else 0x7F800000)
        case "F2I" if "TRUNC" in has and has & {"U32", "U64"} and "F64" not in has:
            words = 2 if "U64" in has else 1
            return result(lambda a: int(max(0, min(float_of(a), 2 ** (32 * words) - 1))), words)
        # A way to load a constant.
        case "HFMA2" if rest[:2] == ["-RZ", "RZ"] and len(rest) == 4 and "NAN" not in str(rest):
            halves = int.from_bytes(struct.pack("<ee", float(rest[3]), float(rest[2])), "little")
            return state.assign([target], [], lambda: halves)
    return None


def logic(state: Registers, opcode: str, instruction: Instruction) -> Action | None:
    """The instructions whose result may be known though an operand is not."""
    values, operands, modifiers = (state.values, instruction.operands, instruction.modifiers)
    if opcode not in ("SEL", "LOP3", "PLOP3", "ISETP", "FSETP", "DSETP", "P2R", "R2P"):
        return None
    sources = [state.source(text) for text in operands]

    def select() -> None:
        a, b, choice = (source() for source in sources[1:])
        values[operands[0]] = (a if a == b else None) if choice is None else a if choice else b

    def bitwise() -> None:
        *targets, _, _, _, table, _ = operands
        result = by_table(int(table, 0), tuple(source() for source in sources[-5:-2]), WORD)
        values[targets[-1]] = result
        if len(targets) == 2:
            values[targets[0]] = None if result is None else int(result != 0)

    def predicates() -> None:
        given = tuple(source() for source in sources[2:5])
        for name, table in zip(operands[:2], operands[5:], strict=True):
            values[name] = by_table(int(table, 0), given, 1)

    def compare() -> None:
        a, b, other, *of_low_words = (source() for source in sources[2:])
        holds: Value = None
        if opcode != "ISETP":
            holds = int(modifiers[0][0] == "L") if operands[3] == LARGE_ANGLE else None
        elif of_low_words and a is not None and a == b:
            holds = of_low_words[0]
        elif a is not None and b is not None:
            pair = (a, b) if "U32" in modifiers else (signed(a), signed(b))
            holds = int(COMPARISONS[modifiers[0]](*pair))
        table = next(COMBINATIONS[name] for name in modifiers if name in COMBINATIONS)
        values[operands[0]] = by_table(table, (holds, other, 0), 1)
        if not operands[1].endswith("T"):
            fails = None if holds is None else 1 - holds
            values[operands[1]] = by_table(table, (fails, other, 0), 1)

    def pack() -> None:
        mask = int(operands[3], 0)
        parts: list[Any] = [values.get(f"P{k}") if mask >> k & 1 else 0 for k in range(7)]
        kept = sources[2]()
        is_known = kept is not None and None not in parts
        bits = sum((part or 0) << k for k, part in enumerate(parts))
        values[operands[0]] = (kept or 0) & ~mask | bits if is_known else None

    def unpack() -> None:
        bits = sources[1]()
        for k in range(7):
            if int(operands[2], 0) >> k & 1:
                values[f"P{k}"] = None if bits is None else bits >> k & 1

    if opcode == "P2R" and modifiers:
        raise CannotCount(f"cannot follow {instruction}")
    actions = {"SEL": select, "LOP3": bitwise, "PLOP3": predicates, "ISETP": compare}
    return (actions | {"FSETP": compare, "DSETP": compare, "P2R": pack, "R2P": unpack})[opcode]
