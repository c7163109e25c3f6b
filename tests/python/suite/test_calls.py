"""Keywords, results, signatures and failures."""

import inspect
import pickle
import pydoc
from collections.abc import Callable

import numpy as np
import pytest

import cleat

f4 = np.float32


def test_a_result_is_made_or_filled(m: cleat.Module) -> None:
    for rows in (3, 5):
        a, b = np.arange(rows * 2, dtype=f4).reshape(rows, 2), np.arange(8, dtype=f4).reshape(2, 4)
        made = m.matmul(a, b=b)
        assert made.dtype == f4 and np.array_equal(made, a @ b)
        given = np.zeros((rows, 4), f4)
        assert m.matmul(c=given, b=b, a=a) is given and np.array_equal(given, made)


def test_several_results_are_a_tuple_sized_by_values_and_the_range(m: cleat.Module) -> None:
    for extra in (2, 1):
        low, high = m.halves(lambda_=extra, range=3)
        assert low.tolist() == [0, 1, 2] and high.tolist() == [0, -1, -2] + [0] * extra
    with pytest.raises(cleat.ArgumentError, match="nothing says how large 'low' is"):
        m.halves(lambda_=1)


def test_a_number_stands_for_a_reference(m: cleat.Module) -> None:
    x = np.arange(100, dtype=np.int32)
    for start in (7, np.int16(7), 7.0):
        result = m.total(x, start)
        assert result == 4957 and type(result) is int
    cell = np.ones(1, np.int64)
    assert m.total(x, cell) is cell and cell[0] == 4951
    assert m.turn(np.array([2], np.complex64), 1j, 1)[1] == 1 + 2j


def test_the_launch_can_be_set(m: cleat.Module) -> None:
    assert m.saxpy(1, np.ones(5, f4), np.zeros(5, f4), range=2, offset=(1,)).tolist() == [0, 1, 1, 0, 0]
    x = np.arange(4, dtype=np.int32)
    assert m.reverse_groups(x, shared=2, group=2).tolist() == [1, 0, 3, 2]


def test_a_default_comes_from_cpp_and_a_parameter_keeps_its_name(m: cleat.Module) -> None:
    assert m.shift(np.zeros((1, 1), f4)).item() == 0.5
    assert m.shift(np.zeros((1, 1), f4), offset=2).item() == 2
    assert m.shift(np.zeros((2, 1), f4), range=(1, 1), offset_=(1, 0)).tolist() == [[0], [0.5]]


def test_a_template_goes_by_its_arrays(m: cleat.Module) -> None:
    assert m.negate(np.array([1.5], f4)).tolist() == [-1.5]
    assert m.negate(x=np.array([2], np.int32)).tolist() == [-2]
    assert m.negate_int is m["negate<int>"] and m.blow is m["physics::blow"] is m["blow"]
    with pytest.raises(cleat.ArgumentError, match=r"float64.*negate<float>, negate<int>"):
        m.negate(np.ones(1))


def test_help_and_signature_come_from_the_declaration(m: cleat.Module) -> None:
    shown = "(a: float32[:, :], b: float32[:, :], c: float32[:, :] = None) -> float32[:, :]"
    assert str(inspect.signature(m.matmul)) == shown
    assert inspect.signature(m.shift).parameters["offset"].default == 0.5
    assert list(inspect.signature(m.halves).parameters) == ["low", "high", "lambda_"]
    page = pydoc.plain(pydoc.render_doc(m.matmul))
    assert f"matmul{shown}" in page and "a.extent(1) == b.extent(0)" in page
    assert "void matmul(cleat::index<2> at, view<const float, 2> a" in page
    assert m.matmul.__doc__.startswith("The product of two matrices.\nIt is written the plain way.\n")
    assert m.saxpy.__doc__.startswith("Adds a multiple") and m.turn.__doc__.startswith("Rotates")
    assert "template <class T>" in m.negate.__doc__ and "saxpy" in dir(m)


def test_a_stub_has_each_kernel(m: cleat.Module) -> None:
    scope: dict[str, type] = {}
    exec(cleat.stub(m), scope)
    written = vars(scope["Kernels"])
    assert list(inspect.signature(written["saxpy"]).parameters) == ["a", "x", "y", "range", "group", "offset"]
    assert "float32" in str(inspect.signature(written["matmul"]).return_annotation)
    assert written["blow"].__doc__ == m.blow.__doc__


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda m, x: m.saxpy(1, x), "parameter 'y': the argument is missing"),
        (lambda m, x: m.saxpy(1, x, x, x), "at most 3 arguments, given 4"),
        (lambda m, x: m.saxpy(1, x, x, z=1), "no parameter 'z'"),
        (lambda m, x: m.saxpy(1, x, x, a=1), "'a' is given twice"),
        (lambda m, x: m.saxpy("1", x, x), "parameter 'a': expected a number for float32, given str"),
        (lambda m, x: m.saxpy(1e300, x, x), "parameter 'a'.* does not fit float32"),
        (lambda m, x: m.saxpy(x, x, x), "parameter 'a': expected a number"),
        (lambda m, x: m.saxpy(1, 2, x), "parameter 'x': expected an array"),
        (lambda m, x: m.saxpy(1, x, x, range="all"), "expected a 64-bit integer"),
        (lambda m, x: m.halves(lambda_=1.5, range=1), "1.5 does not fit int32"),
        (lambda m, x: m.halves(lambda_=2**70, range=1), "does not fit int32"),
        (lambda m, x: m.halves(lambda_=0, range=-2), "negative"),
        (lambda m, x: m.matmul(x, x), "rank|how large"),
    ],
)
def test_a_wrong_call_is_refused(m: cleat.Module, call: Callable[..., object], message: str) -> None:
    x = np.ones(3, f4)
    with pytest.raises(cleat.ArgumentError, match=message) as caught:
        call(m, x)
    assert caught.value.file == "kernels.cpp" and x.tolist() == [1, 1, 1]


def test_failures_carry_their_line(m: cleat.Module, line_of: Callable[[str], int]) -> None:
    with pytest.raises(cleat.ArgumentError) as unmet:
        m.matmul(np.ones((2, 3), f4), np.ones((2, 3), f4))
    assert (unmet.value.file, unmet.value.line) == ("kernels.cpp", line_of("a.extent(1) == b"))

    with pytest.raises(cleat.KernelError) as failed:
        m.invert(np.array([2, 0], f4))
    copy = pickle.loads(pickle.dumps(failed.value))
    assert (copy.file, copy.line, copy.work_item) == ("kernels.cpp", line_of("assert(x"), (1,))
    assert str(copy) == str(failed.value) and isinstance(copy, cleat.Error)
    assert m.invert(np.array([2], f4)).tolist() == [0.5]

    with pytest.raises(cleat.TranslationError, match="nonsense") as refused:
        cleat.compile("\n[[cleat::kernel]] void f() { nonsense; }", name='a "b"\\.cpp')
    assert (refused.value.file, refused.value.line) == ('a "b"\\.cpp', 2)
    with pytest.raises(cleat.DeviceError, match="no device matches"):
        cleat.load("kernels.cpp", device="no such device")
    with pytest.raises(AttributeError, match="it has saxpy"):
        m.saxpi


def test_options_reach_the_translator_and_the_launch() -> None:
    source = "[[cleat::kernel]] void f(cleat::index<1> i, cleat::view<int> x) { x[i] = x[x[i] + N]; }"
    with pytest.raises(cleat.KernelError, match="index 7 is out of bounds") as caught:
        cleat.compile(source, flags=["-DN=7"], checked=True).f(np.zeros(1, np.int32))
    assert (caught.value.file, caught.value.line) == ("<source>", 1)


def test_printf_goes_to_sys_stdout(m: cleat.Module, capsys: pytest.CaptureFixture[str]) -> None:
    assert m.report([4, 5]) is None
    assert capsys.readouterr().out == "x[0] = 4\nx[1] = 5\n"
