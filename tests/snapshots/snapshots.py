"""Compares the OpenCL of kernels/examples with the copies in this folder.

After a change that is meant to alter it: cmake --build build --target update_snapshots
"""

import argparse
import difflib
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

HERE = Path(__file__).resolve().parent
KERNELS = HERE.parents[1] / "kernels"


def translate(translator: Path, source: Path, folder: Path, **variables: str) -> list[str]:
    command: list[str | Path] = [translator, source, "-o", ".", "-I", KERNELS / "include"]
    subprocess.run(command, cwd=folder, env=os.environ | variables, check=True)
    return [(folder / source.name).with_suffix(kind).read_text() for kind in (".cl", ".json")]


def is_reproducible(translator: Path, folder: Path) -> bool:
    """Whether a copy of an example, in another folder and locale, gives the same bytes."""
    source = KERNELS / "examples" / "mandelbrot.cpp"
    elsewhere = folder / "another folder"
    elsewhere.mkdir()
    shutil.copy(source, elsewhere)
    subprocess.run(["localedef", "-i", "de_DE", "-f", "UTF-8", folder / "de_DE.UTF-8"], check=True)
    german = {"LOCPATH": str(folder), "LC_ALL": "de_DE.UTF-8"}
    copy = translate(translator, Path(source.name), elsewhere, **german)
    return copy == translate(translator, source, folder, LC_ALL="C")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("translator", type=Path)
    parser.add_argument("--update", action="store_true", help="rewrite the copies")
    options = parser.parse_args()
    translator = options.translator.resolve()

    differences: list[str] = []
    with tempfile.TemporaryDirectory() as folder:
        for source in sorted((KERNELS / "examples").glob("*.cpp")):
            opencl, _ = translate(translator, source, Path(folder))
            snapshot = HERE / f"{source.stem}.cl"
            if options.update:
                snapshot.write_text(opencl)
            before = snapshot.read_text().splitlines() if snapshot.exists() else []
            differences += difflib.unified_diff(
                before, opencl.splitlines(), snapshot.name, lineterm=""
            )
        if not is_reproducible(translator, Path(folder)):
            differences.append("the output depends on the folder or the locale")
    print("\n".join([*differences, __doc__]) if differences else "the snapshots are current")
    return 1 if differences else 0


if __name__ == "__main__":
    sys.exit(main())
