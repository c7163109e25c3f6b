"""Arguments for the benchmark's kernels."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from calls import Argument

ROOT = Path(__file__).resolve().parents[3]
KERNELS = ROOT / "tests/bench/kernels"


@dataclass
class Case:
    source: Path
    # In the order of the kernel's parameters.
    arguments: list[Argument]
    # The twin takes the same arguments, then the range, then these.
    more_sizes: tuple[int, ...] = ()
    twin: Path | None = None
    # Where the module has several.
    kernel: str | None = None
    # Where no array gives it.
    range: tuple[int, ...] = ()


def case(name: str, *arguments: Argument, **more: Any) -> tuple[str, Case]:
    places = [KERNELS / "cpp", ROOT / "kernels/examples"]
    source = next(path for place in places if (path := place / f"{name}.cpp").exists())
    return name, Case(source, [*arguments], twin=KERNELS / f"twins/{name}.cl", **more)


def cases(
    length: int, side: int, matrix_side: int, depth: int, bodies: int, columns: int
) -> dict[str, Case]:
    row, image, matrix = (length,), (side, side), (matrix_side, matrix_side)
    rows, points = length // 128, length // 16
    return dict(
        [
            case("saxpy", 2, row, row),
            case("stencil", image, image),
            case("convolve", image, (5, 5), image),
            case("transpose", image, image),
            case("matmul", (matrix_side, depth), (depth, matrix_side), matrix, more_sizes=(depth,)),
            case("nbody", (bodies,), (bodies, 3)),
            case("black_scholes", 0.02, 0.3, row, row, row, row, row),
            case("escape_counts", 256, image),
            case("sobel", image, image),
            case("blur", (*image, 3), (*image, 3), more_sizes=(3,)),
            case("hash", 7, row, row),
            case("particles", 0.01, [[0, -9.8, 0], 0.8], (length // 4,), kernel="move_particles"),
            case("matvec", (rows, columns), (columns,), (rows,), more_sizes=(columns,)),
            case("nearest_centre", (points, 8), (32, 8), (points,), more_sizes=(32, 8)),
        ]
    )


def other_cases(length: int, side: int) -> dict[str, Case]:
    """The rest of those in the indexed style."""
    row, image, table = (length // 16,), (side // 4, side), (length // 64, side)
    model = [[[0.8, 0.6, 0, 0], [-0.6, 0.8, 0, 0], [0, 0, 1, 0], [1, 2, -3, 1]]]
    ways = "less not_equal while do down pointer range_for accumulate".split()
    return dict(
        [
            case("mandelbrot", image),
            case("path_tracer", 1, image),
            case("complex_response", (32,), row, row),
            case("lambda_orbits", 20, 28, row, row),
            case("glm_shading", model, row, row),
            # Random integers are below 100.
            case("sparse_product", (row[0] + 1,), (100,), (100,), (100,), row, range=row),
            *(
                (f"sum_{way}", case("row_sums", table, table[:1], kernel=f"row_sums::by_{way}")[1])
                for way in ways
            ),
        ]
    )


def untuned_cases(
    length: int, side: int, matrix_side: int, columns: int, **_: int
) -> dict[str, Case]:
    """Those of more_kernels.cpp."""
    row, image, matrix = (length,), (side, side), (matrix_side, matrix_side)
    volume, points, rows = ((8, side // 4, side), (matrix_side, columns), length // 128)
    arguments: dict[str, list[Argument]] = {
        "blend": [100, row, row],
        "grey": [(*image, 3), image],
        "life": [image, image],
        "wave": [0.1, volume, volume],
        "dilate": [image, image],
        "adjoint": [image, image],
        "shortest_paths": [matrix, matrix],
        "distances": [points, points, matrix],
        "add_product": [matrix, matrix, matrix],
        "row_variance": [(rows, columns), (rows,)],
    }
    source = Path(__file__).with_name("more_kernels.cpp").resolve()
    return {name: Case(source, each, kernel=name) for name, each in arguments.items()}


# These fill a large GPU. More bodies would only make the count slower.
LARGE_SIZES = {
    "length": 1 << 26,
    "side": 8192,
    "matrix_side": 4096,
    "depth": 4096,
    "bodies": 1 << 14,
    "columns": 512,
}
LARGE = cases(**LARGE_SIZES) | untuned_cases(**LARGE_SIZES)
