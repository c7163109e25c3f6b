"""The loops of kernels.cpp for Numba, in the same precision, and its image pipeline in NumPy."""

import math
from typing import Any

import numpy as np
from numba import njit, prange
from numpy.typing import NDArray

Array = NDArray[Any]
f4 = np.float32
parallel = njit(parallel=True, error_model="numpy")


@parallel
def saxpy(a: float, x: Array, y: Array) -> Array:
    for i in prange(x.size):
        y[i] += f4(a) * x[i]
    return y


@parallel
def dot(x: Array, y: Array, total: float) -> float:
    for i in prange(x.size):
        total += x[i] * y[i]
    return total


@parallel
def heat(u: Array) -> Array:
    rows, columns = u.shape
    result = np.empty_like(u)
    for row in prange(rows):
        y: Any = np.int64(row)
        above, below = max(y - 1, 0), min(y + 1, rows - 1)
        for x in range(columns):
            around = u[above, x] + u[below, x] + u[y, max(x - 1, 0)] + u[y, min(x + 1, columns - 1)]
            result[y, x] = f4(0.25) * around
    return result


@njit
def normal_cdf(x: Any) -> Any:
    return f4(0.5) * math.erfc(f4(-0.70710678) * x)


@parallel
def black_scholes(spot: Array, years: Array) -> Array:
    price = np.empty_like(spot)
    for i in prange(spot.size):
        spread = f4(0.3) * math.sqrt(years[i])
        d = (math.log(spot[i]) + f4(0.065) * years[i]) / spread
        price[i] = spot[i] * normal_cdf(d) - math.exp(f4(-0.02) * years[i]) * normal_cdf(d - spread)
    return price


@parallel
def mandelbrot(real: Array, imaginary: Array) -> Array:
    counts = np.empty((imaginary.size, real.size), np.int32)
    for row in prange(imaginary.size):
        for column in range(real.size):
            x, y, count = f4(0), f4(0), 0
            while count < 200 and x * x + y * y <= f4(4):
                x, y = x * x - y * y + real[column], f4(2) * x * y + imaginary[row]
                count += 1
            counts[row, column] = count
    return counts


@parallel
def potential(bodies: Array) -> Array:
    energy = np.empty(len(bodies), f4)
    for i in prange(len(bodies)):
        total = f4(0)
        for k in range(len(bodies)):
            x, y, z = bodies[k, 0] - bodies[i, 0], bodies[k, 1] - bodies[i, 1], bodies[k, 2] - bodies[i, 2]
            total += bodies[k, 3] / math.sqrt(x * x + y * y + z * z + f4(0.01))
        energy[i] = total
    return energy


@parallel
def matmul(a: Array, b: Array) -> Array:
    # In the order of loops that Numba can vectorise.
    c = np.zeros((a.shape[0], b.shape[1]), f4)
    for i in prange(a.shape[0]):
        for k in range(a.shape[1]):
            for j in range(b.shape[1]):
                c[i, j] += a[i, k] * b[k, j]
    return c


@parallel
def blur(image: Array) -> Array:
    rows, columns = image.shape
    weights = (1, 4, 6, 4, 1)
    blurred = np.empty_like(image)
    for row in prange(rows):
        for x in range(columns):
            total: Any = 0
            for dy in range(5):
                y: Any = min(max(np.int64(row) + dy - 2, 0), rows - 1)
                for dx in range(5):
                    total += weights[dy] * weights[dx] * image[y, min(max(x + dx - 2, 0), columns - 1)]
            blurred[row, x] = total >> 8
    return blurred


def numpy_pipeline(photo: Array) -> Array:
    """Both filters are separated, and each step has the narrowest type that holds it."""
    red, green, blue = (photo[..., channel].astype(np.uint16) for channel in range(3))
    p = np.pad((77 * red + 150 * green + 29 * blue) >> 8, 2, mode="edge")
    p = p[:-4] + p[4:] + 4 * (p[1:-3] + p[3:-1]) + 6 * p[2:-2]
    p = p[:, :-4] + p[:, 4:] + 4 * (p[:, 1:-3] + p[:, 3:-1]) + 6 * p[:, 2:-2]
    p = np.pad((p >> 8).view(np.int16), 1, mode="edge")
    columns, rows = p[:-2] + 2 * p[1:-1] + p[2:], p[:, :-2] + 2 * p[:, 1:-1] + p[:, 2:]
    across, down = (columns[:, 2:] - columns[:, :-2]).astype(f4), (rows[2:] - rows[:-2]).astype(f4)
    return np.minimum(np.sqrt(across * across + down * down), 255).astype(np.uint8)
