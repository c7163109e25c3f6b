"""Arrays that stay on the device, and the algorithms."""

import operator
import enum
import pickle
from typing import Any

import numpy as np
import pytest

import cleat

f4 = np.float32
KEYS: list[Any] = [1, -1, np.s_[1:], np.s_[::-1, 1], np.s_[..., ::2], np.s_[None, 1, :, 3:0:-2], np.s_[5:], (1, 2, 3)]


def test_devices_are_listed() -> None:
    device = cleat.zeros(1).device
    assert cleat.devices()[device.index] == device and device.name in repr(device)
    assert cleat.to_device([1], device).device == device


@pytest.mark.parametrize("key", KEYS)
def test_indexing_is_numpys(key: Any) -> None:
    host = np.arange(24, dtype=f4).reshape(2, 3, 4)
    array = cleat.to_device(host)
    assert array[key].shape == host[key].shape and np.array_equal(np.asarray(array[key]), host[key])
    for value in (-1, host[key] * 2):
        array[key] = host[key] = value
        assert np.array_equal(array.numpy(), host)


def test_overlapping_and_many_axes() -> None:
    host = np.arange(3**5, dtype=f4).reshape((3,) * 5)
    array = cleat.to_device(host)
    array[...] = array.T[::-1]
    assert np.array_equal(array.reshape(-1, 9).numpy(), host.T[::-1].reshape(-1, 9))


def test_wrong_uses_are_refused() -> None:
    array = cleat.zeros((2, 3), f4)
    for key in (2, (0, 0, 0), [0], 0.5, "x"):
        with pytest.raises(IndexError):
            array[key]
    for value in (np.zeros(2, f4), np.full(3, 0.1)):
        with pytest.raises(cleat.ArgumentError):
            array[0] = value
    with pytest.raises(cleat.ArgumentError, match="cannot hold"):
        cleat.to_device(np.array([None]))


def test_comparisons_are_of_elements() -> None:
    array = cleat.to_device(np.arange(3, dtype=f4))
    assert (array == array.copy()).tolist() == [True] * 3
    assert (array != 1).tolist() == [True, False, True]


def test_a_masked_array_is_refused() -> None:
    with pytest.raises(cleat.ArgumentError, match="mask"):
        cleat.to_device(np.ma.masked_less(np.arange(3), 1))  # type: ignore[no-untyped-call]


def test_a_member_of_an_int_enum_goes_by_its_name() -> None:
    m = cleat.compile(
        "#include <cleat/kernel.hpp>\nenum class mode { add, multiply };\n"
        "[[cleat::kernel]] void tell(cleat::index<1> i, mode way, int n, cleat::view<int> y) { y[i] = int(way) + n; }"
    )
    mode = enum.IntEnum("mode", "add multiply")
    assert m.tell(mode.add, mode.multiply, np.zeros(1, np.int32)).tolist() == [2]


def test_repr_and_pickle() -> None:
    array = cleat.to_device(np.arange(5000, dtype=f4))
    numbers = np.array2string(array.numpy(), separator=", ", prefix="DeviceArray(")
    assert repr(array) == f"DeviceArray({numbers}, shape=(5000,), dtype=float32, device={array.device.name!r})"
    assert pickle.loads(pickle.dumps(array[:3])).numpy().tolist() == [0, 1, 2]


def test_results_stay_on_the_device(m: cleat.Module) -> None:
    host = np.arange(4, dtype=f4).reshape(2, 2)
    array = cleat.to_device(host)
    product = m.matmul(array, host)
    assert isinstance(product, cleat.DeviceArray) and (product.shape, product.dtype) == ((2, 2), f4)
    assert np.array_equal(m.shift(product, array[1, 1:]).numpy(), host @ host + 3)
    assert m.total(cleat.to_device(np.arange(5, dtype=np.int32)), 1) == 11


def test_a_queued_failure_comes_with_the_next_wait(m: cleat.Module) -> None:
    for wait in (cleat.DeviceArray.numpy, lambda _: cleat.synchronize()):
        array = m.invert(cleat.zeros(1, f4))
        with pytest.raises(cleat.KernelError, match=r"x\[i\] != 0"):
            wait(array)
    cleat.synchronize()


@pytest.fixture
def x() -> Any:
    return np.random.default_rng(1).integers(-(2**30), 2**30, 1000, np.int32)


def test_reductions(x: Any) -> None:
    array = cleat.to_device(x)
    assert cleat.reduce(array) == x.sum() and cleat.reduce(array[::2], 5) == x[::2].sum() + 5
    assert cleat.reduce(array[:0]) == 0 and cleat.reduce(x, op=max) == x.max()
    assert cleat.transform_reduce(array[:4], array[4:8]) == x[:4].astype(int) @ x[4:8]
    assert cleat.min_element(array) == (x.min(), x.argmin())
    with pytest.raises(cleat.ArgumentError, match="expected one of the operations"):
        cleat.reduce(array, op="-")
    with pytest.raises(cleat.ArgumentError, match="float16"):
        cleat.reduce(np.ones(1, np.float16))


def test_scans(x: Any) -> None:
    array = cleat.to_device(x)
    assert np.array_equal(cleat.inclusive_scan(array).numpy(), x.cumsum())
    assert np.array_equal(cleat.exclusive_scan(x, initial=3), x.cumsum() - x + 3)


def test_selecting_and_sorting(x: Any) -> None:
    array = cleat.to_device(x)
    assert cleat.count_if(array, cleat.greater_than(0)) == (x > 0).sum()
    assert np.array_equal(cleat.copy_if(array, cleat.greater_than(0)).numpy(), x[x > 0])
    assert np.array_equal(cleat.histogram(x % 7, 7), np.bincount(x % 7))
    _, order = cleat.sort_by_key(array, cleat.iota(cleat.zeros(x.size, np.int32)))
    assert np.array_equal(order.numpy(), x.argsort(kind="stable")) and np.array_equal(array.numpy(), np.sort(x))
    expected = x.copy()
    expected[::-2].sort()
    cleat.sort(x[1::2], descending=True)
    assert np.array_equal(x, expected)


def test_arithmetic() -> None:
    array = cleat.fill_uniform(cleat.zeros((3, 3), f4), 1, 1, 2)
    host = array.numpy()
    assert len(set(host.flat)) == 9 and ((1 <= host) & (host < 2)).all()
    assert np.allclose(cleat.matmul(array, array.T).numpy(), host @ host.T)
    assert np.array_equal(cleat.transform(array, host, op=operator.add).numpy(), host * 2)
    assert cleat.copy(cleat.fill(array, 4), np.zeros(9, f4)).tolist() == [4] * 9
