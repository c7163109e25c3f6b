"""The benchmark's kernels at the sizes that fill a large GPU."""

from dataclasses import dataclass, field
from pathlib import Path

ROOT = Path(__file__).resolve().parents[3]
KERNELS = ROOT / "tests/bench/kernels"

# An array's shape is a tuple. A struct is a list of its scalars.
Argument = tuple[int, ...] | float | list[float]


@dataclass
class Case:
    source: Path
    # In the order of the kernel's parameters.
    arguments: list[Argument]
    # The twin takes the same arguments, then the range, then these.
    more_sizes: list[int] = field(default_factory=list)
    twin: Path | None = None
    # Where the module has several.
    kernel: str | None = None
    # Where no array gives it.
    range: tuple[int, ...] = ()


def case(name: str, *arguments: Argument, more_sizes: tuple[int, ...] = ()) -> tuple[str, Case]:
    places = [KERNELS / "cpp", ROOT / "kernels/examples"]
    source = next(path for place in places if (path := place / f"{name}.cpp").exists())
    return name, Case(source, [*arguments], [*more_sizes], KERNELS / f"twins/{name}.cl")


def cases(length: int, side: int, matrix_side: int, bodies: int, columns: int) -> dict[str, Case]:
    row, image, matrix = (length,), (side, side), (matrix_side, matrix_side)
    rows, points = length // 128, length // 16
    return dict(
        [
            case("saxpy", 2, row, row),
            case("stencil", image, image),
            case("convolve", image, (5, 5), image),
            case("transpose", image, image),
            case("matmul", matrix, matrix, matrix, more_sizes=(matrix_side,)),
            case("nbody", (bodies,), (bodies, 3)),
            case("black_scholes", 0.02, 0.3, row, row, row, row, row),
            case("escape_counts", 256, image),
            case("sobel", image, image),
            case("blur", (*image, 3), (*image, 3), more_sizes=(3,)),
            case("hash", 7, row, row),
            case("particles", 0.01, [0, -9.8, 0, 0.8], (length // 4,)),
            case("matvec", (rows, columns), (columns,), (rows,), more_sizes=(columns,)),
            case("nearest_centre", (points, 8), (32, 8), (points,), more_sizes=(32, 8)),
        ]
    )


# More bodies would only make the walk longer.
LARGE = cases(length=1 << 26, side=8192, matrix_side=4096, bodies=1 << 14, columns=512)
