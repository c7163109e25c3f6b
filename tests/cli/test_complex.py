"""The functions of <complex>, from the smallest numbers to the largest."""

import itertools
from typing import Any

import numpy as np
import pytest
from conftest import HERE, PROGRAM, Cleat, rusticl
from numpy.typing import NDArray

SOURCE = HERE / "kernels" / "complex_functions.cpp"
TYPES: dict[str, Any] = {"float": np.complex64, "double": np.complex128}
Numbers = NDArray[np.complexfloating]


@pytest.fixture(params=TYPES)
def precision(cleat: Cleat, request: pytest.FixtureRequest) -> str:
    if request.param == "double" and "cl_khr_fp64" not in cleat.text("devices", "--json"):
        pytest.skip("needs cl_khr_fp64")
    return str(request.param)


def sizes(precision: str) -> list[float]:
    limits: Any = np.finfo(TYPES[precision])
    return [
        0,
        limits.smallest_subnormal * 3,
        limits.tiny,
        1e-20,
        0.6,
        1,
        1e20,
        limits.max,
    ]


def all_pairs(parts: list[float], precision: str) -> Numbers:
    return np.array([complex(*pair) for pair in itertools.product(parts, parts)], TYPES[precision])


def results(cleat: Cleat, kernel: str, z: Numbers, columns: int, *options: str) -> Numbers:
    np.save("z.npy", z)
    cleat(
        "run",
        SOURCE,
        kernel,
        "z=z.npy",
        "-oy=y.npy",
        f"--shape=y={len(z)}x{columns}",
        *options,
    )
    return np.load("y.npy")


def agree(got: NDArray, want: NDArray, size: NDArray) -> NDArray[np.bool_]:
    limits = np.finfo(got.dtype)
    is_close = np.abs(got - want) <= 16 * (limits.eps * size + limits.smallest_subnormal)
    return (got == want) | (np.isnan(got) & np.isnan(want)) | (is_close & np.isfinite(want))


def is_flushed(z: Numbers) -> NDArray[np.bool_]:
    """llvmpipe says that it has no subnormal numbers."""
    parts = np.abs([z.real, z.imag])
    is_subnormal = ((parts > 0) & (parts < np.finfo(z.dtype).tiny)).any(axis=0)
    return is_subnormal & bool(rusticl.version(PROGRAM))


def assert_right(is_right: NDArray[np.bool_], z: Numbers, got: Numbers, want: Numbers) -> None:
    faults = [
        f"[{k}] of {z[i]} is {got[i, k]}, not {want[i, k]}" for i, k in np.argwhere(~is_right)
    ]
    assert not faults, "\n".join(faults)


@pytest.mark.parametrize(("kernel", "columns"), [("unary", 19), ("powers", 3)])
@np.errstate(all="ignore")
def test_functions_give_the_hosts(cleat: Cleat, precision: str, kernel: str, columns: int) -> None:
    cleat.skip_on_old_rusticl("gets many of these wrong")
    limits: Any = np.finfo(TYPES[precision])
    # Where exp overflows, but not its product with a sine.
    edge = np.log(limits.max)
    parts = [
        *sizes(precision),
        limits.tiny / 1000,
        1e-8,
        1e-3,
        0.8,
        1 + limits.eps,
        np.pi / 2,
        3,
    ]
    parts += [21, 23, edge / 2, edge + 0.3, edge + 30, 2.0**29, 2.0**31]
    parts += [limits.max**0.5, limits.max / 3, np.inf]
    z = all_pairs([*parts, *(-float(part) for part in parts), np.nan], precision)
    got = results(cleat, f"{kernel}<{precision}>", z, columns)
    want = results(cleat, f"{kernel}<{precision}>", z, columns, "--device", "host")
    may_flush = is_flushed(z)[:, None] | is_flushed(want)
    for part in (np.real, np.imag):
        # A power is an exponential, which magnifies the error of its logarithm.
        size = np.abs(want) * 32 if kernel == "powers" else np.abs(part(want))
        assert_right(agree(part(got), part(want), size) | may_flush, z, got, want)


@np.errstate(all="ignore")
def test_quotients_are_right(cleat: Cleat, precision: str) -> None:
    """The host is no judge here: libgcc's own steps overflow, and make NaN of 0.6 / 1e-323."""
    if rusticl.version(PROGRAM):
        pytest.skip("llvmpipe has no subnormal numbers, which these quotients need")
    parts: list[Any] = [*sizes(precision), -3, -np.finfo(TYPES[precision]).max / 3, np.inf, np.nan]
    z = all_pairs(parts, precision)
    got = results(cleat, f"quotients<{precision}>", z, len(z))

    # No product of two doubles leaves the range of a long double.
    top, bottom = np.broadcast_arrays(*np.ix_(*[z.astype(np.clongdouble)] * 2))
    a, b, c, d = top.real, top.imag, bottom.real, bottom.imag
    norm = c * c + d * d
    is_close = np.logical_and.reduce(
        [
            agree(part, ((x + y) / norm).astype(part.dtype), (abs(x) + abs(y)) / norm)
            for part, x, y in [(got.real, a * c, b * d), (got.imag, b * c, -a * d)]
        ]
    )
    # The other cases are those of C's Annex G, for which one infinite part makes an infinity.
    is_finite = np.isfinite(top) & np.isfinite(bottom)
    is_infinite = np.isinf(top) & np.isfinite(bottom) | is_finite & (top != 0) & (bottom == 0)
    is_right = np.select(
        [is_finite & (bottom != 0), is_infinite, np.isfinite(top) & np.isinf(bottom)],
        [is_close, np.isinf(got), got == 0],
        np.isnan(got),
    )
    assert_right(is_right, z, got, top / bottom)
