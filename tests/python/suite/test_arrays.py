"""What may be passed for an array or a struct."""

import array
import ctypes
import dataclasses
from collections.abc import Callable
from typing import Any

import numpy as np
import pytest

import cleat

f4 = np.float32
LAYOUTS: list[Callable[[Any], Any]] = [
    lambda a: a[1:3],
    lambda a: a[::2, 1::3],
    lambda a: a[::-1, ::-2],
    lambda a: a.T,
    lambda a: a[:, :0],
]


class Exporter:
    """Shows its memory through DLPack alone."""

    def __init__(self, memory: Any) -> None:
        self.memory = memory

    def __dlpack__(self, **options: Any) -> Any:
        return self.memory.__dlpack__(**options)

    def __dlpack_device__(self) -> Any:
        return self.memory.__dlpack_device__()


@pytest.mark.parametrize("cut", LAYOUTS)
@pytest.mark.parametrize("place", [np.copy, np.asfortranarray, cleat.to_device])
def test_any_layout_is_written_in_place(m: cleat.Module, cut: Callable[..., Any], place: Callable[..., Any]) -> None:
    expected = np.arange(24, dtype=f4).reshape(4, 6)
    x, y = place(expected * 10), place(expected)
    m.saxpy(2, cut(x), cut(y))
    m.shift(cut(y), 1)
    cut(expected)[...] = cut(expected) * 21 + 1
    assert np.array_equal(np.asarray(y), expected)


def test_a_strided_view_gets_no_copy(m: cleat.Module) -> None:
    step = m.stride_of(np.zeros(9, f4)[::-3], range=1)
    assert step == -3 and type(step) is int


def test_read_only_and_unaligned_arrays(m: cleat.Module) -> None:
    repeated = np.broadcast_to(f4(2), 4)
    unaligned = np.frombuffer(bytearray(17), f4, offset=1)
    assert m.saxpy(3, repeated, unaligned).tolist() == [6] * 4
    assert m.saxpy(1, np.frombuffer(unaligned.tobytes(), f4), np.ones(4, f4)).tolist() == [7] * 4
    with pytest.raises(cleat.ArgumentError, match="parameter 'y'.*read-only"):
        m.saxpy(3, unaligned, repeated)


def test_buffers_and_dlpack(m: cleat.Module) -> None:
    plain, foreign, held = array.array("f", [1, 2]), (ctypes.c_float * 2)(3, 4), np.zeros(2, f4)
    assert m.saxpy(1, foreign, plain) is plain and list(plain) == [4, 6]
    m.saxpy(1, memoryview(plain), Exporter(held))
    m.saxpy(1, Exporter(held), foreign)
    assert held.tolist() == [4, 6] and list(foreign) == [7, 10]


@pytest.mark.parametrize(
    "x", [np.array([1, 2], each) for each in ("i2", "f2", ">f4", "i8", "u8")] + [[1, 2.0], (1, 2), range(1, 3)]
)
def test_an_input_is_converted_where_nothing_is_lost(m: cleat.Module, x: Any) -> None:
    assert m.saxpy(1, x, np.zeros(2, f4)).tolist() == [1, 2]


@pytest.mark.parametrize("x", [np.array([0.1]), np.array([2**24 + 1]), np.array([1j], "c8"), np.array(["1"])])
def test_an_input_that_would_lose_is_refused(m: cleat.Module, x: Any) -> None:
    with pytest.raises(cleat.ArgumentError, match=rf"parameter 'x'.*float32.*{x.dtype}"):
        m.saxpy(1, x, np.zeros(1, f4))


def test_integers_must_fit(m: cleat.Module) -> None:
    assert m.total(np.array([2**31 - 1, 5]), 0) == 2**31 + 4
    for x in (np.array([2**31]), [2**31], [0.5], [[1], [1, 2]]):
        with pytest.raises(cleat.ArgumentError, match="parameter 'x'"):
            m.total(x, 0)


def test_what_is_written_is_never_converted(m: cleat.Module) -> None:
    with pytest.raises(cleat.ArgumentError, match="parameter 'y'.*float32.*int16.*not converted"):
        m.saxpy(1, [1], np.zeros(1, np.int16))
    with pytest.raises(cleat.ArgumentError, match="parameter 'y'.*list"):
        m.saxpy(1, [1], [0.0])


def test_copies_do_not_undo_each_other(m: cleat.Module) -> None:
    both = np.zeros(6, np.int32)
    m.halves(both[::2], both[1::2], 0)
    assert both.tolist() == [0, 0, 1, -1, 2, -2]
    with pytest.raises(cleat.ArgumentError, match="overlaps 'high'"):
        m.halves(both[::2], both[:3], 0)


@dataclasses.dataclass
class World:
    wind: tuple[float, float, float] = (1, 2, 3)
    state: Any = "liquid"
    level: int = -3
    floor: int = 300


@pytest.mark.parametrize("world", [World(), dataclasses.asdict(World(state=5)), dataclasses.astuple(World())])
def test_structs(m: cleat.Module, world: Any) -> None:
    particle = m.dtype("particle")
    assert particle.names == ("position", "state", "id") and particle.itemsize == 24
    for pushes in (
        np.array([(10, 0, 20)] * 2, m.dtype("physics::vector3")),
        np.array([(20, 0, 10)] * 2, [("z", "i2"), ("y", "i1"), ("x", "f4")]),
        np.array([[10, 0, 20]] * 2, f4),
        [{"x": 10, "y": 0, "z": 20}, (10, 0, 20)],
    ):
        particles = np.zeros(4, particle)
        particles["id"] = 2**40
        _, levels = m.blow(world, particles[::2], pushes)
        assert particles.tolist() == [((11, 0, 23), 5, 2**40), ((0, 0, 0), 0, 2**40)] * 2
        assert levels.tolist() == [[-3, 300]] * 2


def test_structs_on_the_device(m: cleat.Module) -> None:
    particles, levels = m.blow(World(), cleat.zeros(2, m.dtype("particle")), cleat.to_device(np.ones((2, 3), f4)))
    assert particles["position"]["z"].numpy().tolist() == [4, 4] and levels.numpy().tolist() == [[-3, 300]] * 2


@pytest.mark.parametrize(
    ("world", "message"),
    [
        (World(level=8), "field 'level': 8 does not fit 4 bits"),
        (World(state="gas"), "no enumerator 'gas'"),
        ({"wind": [1, 2, 3]}, "'state' of physics::world is missing"),
        ({"wnd": 1}, "no field 'wnd'"),
        (((1, 2), 0, 0, 0), "expected 3 values"),
        (3, "expected a dict or a dataclass"),
    ],
)
def test_a_wrong_struct_is_refused(m: cleat.Module, world: Any, message: str) -> None:
    with pytest.raises(cleat.ArgumentError, match=f"parameter 'w'.*{message}"):
        m.blow(world, np.zeros(1, m.dtype("particle")), [(0, 0, 0)])


def test_a_written_struct_needs_the_kernels_layout(m: cleat.Module) -> None:
    fields = [("position", f4, 3), ("state", "u1"), ("id", "i8")]
    same = np.zeros(1, np.dtype(fields, align=True))
    assert m.blow(World(), same, [(0, 0, 0)])[0]["position"].tolist() == [[1, 0, 3]]
    with pytest.raises(cleat.ArgumentError, match="parameter 'particles'.*not converted"):
        m.blow(World(), np.zeros(1, fields), [(0, 0, 0)])


def test_structs_of_arrays(m: cleat.Module) -> None:
    fields = {"position": np.zeros(2, f4), "velocity": [1, 2], "dt": 0.5}
    assert m.drift(fields) is fields["position"]
    assert m.drift(s=dataclasses.make_dataclass("Swarm", list(fields))(**fields)).tolist() == [1, 2]
    with pytest.raises(cleat.ArgumentError, match=r"parameter 's\.dt': the argument is missing"):
        m.drift({"position": np.zeros(2, f4), "velocity": [1, 2]})
