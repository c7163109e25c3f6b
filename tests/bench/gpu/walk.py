"""Follows one work-item through a kernel's SASS, to find the instructions that it executes.

Indices, sizes and addresses are computed. Loaded data and floats are unknown, and a branch on them
takes the dearest ordinary way: past a call to a slow path, else round its loop until that has
met PASSES such branches, else into the code that it guards.
"""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from integers import PREDICATE, REGISTER, Action, Registers, arithmetic, logic, registers_from
from sass import CannotCount, Instruction, Kernel

PASSES = 256
MOST_STEPS = 50_000_000
# In the constant bank, after the sizes of the group and of the grid.
STACK_POINTER, FIRST_PARAMETER = 0x28, 0x210

JUMPS = {"BRA", "CALL", "RET", "EXIT"}
GLOBAL_LOADS, GLOBAL_STORES = {"LDG", "LD"}, {"STG", "ST"}
WITHOUT_RESULT = {
    "NOP", "BAR", "BSSY", "BSYNC", "BREAK", "WARPSYNC", "YIELD", "DEPBAR", "MEMBAR", "ERRBAR",
    "CGAERRBAR", "CCTL", "ENDCOLLECTIVE", "STS", "RED", "REDG", *GLOBAL_STORES,
}  # fmt: skip
DOUBLE_ARITHMETIC = {"DADD", "DMUL", "DFMA"}
CONVERSIONS = {"F2F", "F2I", "I2F", "FRND"}
WITH_UNKNOWN_RESULT = {
    "FADD", "FMUL", "FFMA", "FSEL", "FSET", "FMNMX", "MUFU", "I2FP", "F2FP", "F2IP", "HADD2",
    "HMUL2", "HFMA2", "LDS", "ATOM", "ATOMG", "ATOMS", "SHFL", "VOTE", "VOTEU", "REDUX",
    "FCHK", *GLOBAL_LOADS, *DOUBLE_ARITHMETIC, *CONVERSIONS,
}  # fmt: skip


@dataclass(frozen=True)
class Buffer:
    size: int


@dataclass
class Launch:
    """Sizes are by OpenCL dimension, and `items` is rounded up to whole groups."""

    arguments: Sequence[bytes | Buffer]
    items: Sequence[int]
    group: Sequence[int]


@dataclass
class Walk:
    kernel: Kernel
    # By instruction: how often it was issued, and how often its predicate was then false.
    issued: list[int]
    masked: Counter[int]
    # How often each branch was decided by the rule for unknown data.
    guessed: Counter[int]

    def executed(self, opcodes: set[str]) -> int:
        code = enumerate(self.kernel.code)
        return sum(self.issued[k] - self.masked[k] for k, each in code if each.opcode in opcodes)

    def listing(self) -> str:
        return "\n".join(
            f"{self.issued[k]:>9}  {each}"
            + (f"    [off {self.masked[k]}]" if self.masked[k] else "")
            + ("    [on unknown data]" if self.guessed[k] else "")
            for k, each in enumerate(self.kernel.code)
            if self.issued[k]
        )


def words_written(instruction: Instruction) -> int:
    modifiers = instruction.modifiers
    if instruction.opcode in CONVERSIONS:
        kinds = "SU" if instruction.opcode == "F2I" else "F"
        types = [name for name in modifiers if name[0] in kinds and name[1:].isdigit()]
        return 2 if types and types[0].endswith("64") else 1
    is_double = instruction.opcode in DOUBLE_ARITHMETIC or {"64", "F64"} & set(modifiers)
    return 4 if "128" in modifiers else 2 if is_double else 1


class Branches:
    """The rule for a branch on unknown data."""

    def __init__(self, kernel: Kernel) -> None:
        self.code, self.labels = kernel.code, kernel.labels
        self.joins = set(kernel.labels.values())
        self.passes: Counter[int] = Counter()

    def target(self, at: int) -> int:
        return self.labels[self.code[at].operands[-1].strip("`()")]

    @cached_property
    def loops(self) -> list[set[int]]:
        """The natural loops, smallest first."""
        before: list[list[int]] = [[] for _ in range(len(self.code) + 1)]
        for at, each in enumerate(self.code):
            if each.opcode == "BRA":
                before[self.target(at)].append(at)
            if each.opcode not in JUMPS - {"CALL"} or each.predicate or len(each.operands) > 1:
                before[at + 1].append(at)
        by_header: dict[int, set[int]] = {}
        for at, each in enumerate(self.code):
            if each.opcode == "BRA" and (header := self.target(at)) <= at:
                body, pending = {header}, [at]
                while pending:
                    if (place := pending.pop()) not in body:
                        body.add(place)
                        pending += before[place]
                if 0 not in body:
                    by_header.setdefault(header, set()).update(body)
        return sorted(by_header.values(), key=len)

    def calls(self, start: int) -> bool:
        at = start
        while self.code[at].opcode not in JUMPS and at + 1 not in self.joins:
            at += 1
        return self.code[at].opcode == "CALL"

    def is_taken(self, at: int) -> bool:
        if self.code[at].opcode != "BRA":
            return False
        target = self.target(at)
        if self.calls(target) != self.calls(at + 1):
            return self.calls(at + 1)
        for number, loop in enumerate(self.loops):
            if at in loop and (target in loop) != (at + 1 in loop):
                self.passes[number] += 1
                return (self.passes[number] < PASSES) == (target in loop)
        return False

    def note_jump(self, to: int) -> None:
        """A loop that has been left starts afresh the next time."""
        for number in [number for number in self.passes if to not in self.loops[number]]:
            del self.passes[number]


class WorkItem:
    """The middle work-item of the middle group."""

    def __init__(self, kernel: Kernel, launch: Launch) -> None:
        group = [*launch.group, 1, 1][:3]
        grid = [math.ceil(a / b) for a, b in zip([*launch.items, 1, 1], group, strict=False)]
        bank = b"".join(size.to_bytes(4, "little") for size in group + grid)
        bank = bank.ljust(STACK_POINTER, b"\0") + (1 << 23).to_bytes(4, "little")
        bank = bank.ljust(FIRST_PARAMETER, b"\0")

        self.buffers: list[range] = []
        for given, (size, alignment) in zip(launch.arguments, kernel.parameters, strict=True):
            if isinstance(given, Buffer):
                # Just below a multiple of 2^32, so that a lost carry shows as a stray address.
                start = (len(self.buffers) + 1 << 40) - 4096
                self.buffers.append(range(start, start + given.size))
                given = start.to_bytes(8, "little")
            if len(given) != size:
                raise CannotCount(f"an argument has {len(given)} bytes, and its parameter {size}")
            bank += bytes(-len(bank) % alignment) + given

        special = {"SR_CgaCtaId": 0}
        for axis, size, groups in zip("XYZ", group, grid, strict=True):
            special |= {f"SR_TID.{axis}": size // 2, f"SR_CTAID.{axis}": groups // 2}
        self.state = Registers(bank, special)
        self.stack: dict[int, int | None] = {}

    def action(self, instruction: Instruction) -> Action:
        opcode, operands = instruction.opcode, instruction.operands
        # The uniform instructions do the same on other registers.
        common = opcode.removeprefix("U")
        state, values = self.state, self.state.values
        if known := logic(state, common, instruction) or arithmetic(state, common, instruction):
            return known
        if opcode in ("LDL", "STL"):
            return self.stack_access(instruction)

        targets = registers_from(operands[0], words_written(instruction))
        if opcode in WITHOUT_RESULT:
            targets = []
        elif opcode.startswith("VOTE"):
            targets = list(operands[:-1])
        elif PREDICATE.fullmatch(operands[0]) and opcode != "FCHK":
            targets = [operands[0], *registers_from(operands[1], words_written(instruction))]
        unknown = dict.fromkeys(targets)

        if opcode in ("LDG", "STG"):
            address = state.address(next(text for text in operands if "[" in text))

            def access() -> None:
                if (at := address()) is not None and not any(at in each for each in self.buffers):
                    raise CannotCount(f"{at:#x} is in no array, at {instruction}")
                values.update(unknown)

            return access
        if opcode in WITHOUT_RESULT | WITH_UNKNOWN_RESULT:
            return lambda: values.update(unknown)

        inputs = [found[0] for text in operands[1:] if (found := REGISTER.search(text))]

        def on_unknown_data() -> None:
            if all(values.get(name) is not None for name in inputs):
                raise CannotCount(f"cannot follow {instruction}")
            values.update(unknown)

        return on_unknown_data

    def stack_access(self, instruction: Instruction) -> Action:
        """Whole words are followed, since an index may be spilled."""
        is_load = instruction.opcode == "LDL"
        place, register = instruction.operands[:: -1 if is_load else 1]
        address = self.state.address(place)
        names = registers_from(register, words_written(instruction))
        is_whole = not {"U8", "S8", "U16", "S16"} & set(instruction.modifiers)

        def access() -> None:
            at = address()
            for k, name in enumerate(names):
                word = None if at is None else at // 4 + k
                if is_load:
                    self.state.values[name] = self.stack.get(word or -1) if is_whole else None
                elif word is not None:
                    self.stack[word] = self.state.source(name)() if is_whole else None

        return access


def walk(kernel: Kernel, launch: Launch) -> Walk:
    code, item, branches = kernel.code, WorkItem(kernel, launch), Branches(kernel)
    values = item.state.values
    found = Walk(kernel, [0] * len(code), Counter(), Counter())
    predicates = [each.predicate and item.state.source(each.predicate) for each in code]
    actions: dict[int, Action] = {}
    returns: list[int] = []
    at = 0
    for _ in range(MOST_STEPS):
        each, predicate, following = code[at], predicates[at], at + 1
        found.issued[at] += 1
        is_on = predicate() if predicate else 1
        if each.opcode == "BRA" and len(each.operands) > 1 and is_on != 0:
            # BRA.DIV is for a warp whose items have parted.
            second = 0 if "DIV" in each.modifiers else item.state.source(each.operands[0])()
            is_on = is_on if second == 1 else second
        if is_on is None and each.opcode in JUMPS:
            found.guessed[at] += 1
            is_on = int(branches.is_taken(at))

        if is_on == 0:
            found.masked[at] += 1
        elif each.opcode == "BRX":
            raise CannotCount(f"cannot follow {each}")
        elif each.opcode not in JUMPS:
            if at not in actions:
                actions[at] = item.action(each)
            before = dict(values) if is_on is None else None
            actions[at]()
            if before is not None:
                values.update({name: None for name in values if values[name] != before.get(name)})
        elif each.opcode == "EXIT":
            return found
        elif each.opcode == "RET":
            following = returns.pop()
        else:
            following = branches.target(at)
            if each.opcode == "CALL":
                returns.append(at + 1)
        if each.opcode == "BRA" and branches.passes:
            branches.note_jump(following)
        at = following
    raise CannotCount(f"the work-item has not ended after {MOST_STEPS} instructions")
