"""python -m cleat stub: writes the type stub of a module."""

import argparse
import sys

from . import Error, load, stub


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m cleat")
    stubs = parser.add_subparsers(required=True).add_parser("stub", help="print a .pyi file for a module's kernels")
    stubs.add_argument("file")
    stubs.add_argument("flags", nargs=argparse.REMAINDER, help="for the translator")
    given = parser.parse_args()
    try:
        print(stub(load(given.file, flags=given.flags)), end="")
    except Error as failure:
        sys.exit(f"cleat: {failure}")


if __name__ == "__main__":
    main()
