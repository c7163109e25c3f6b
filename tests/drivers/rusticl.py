"""What the tests must leave out on rusticl. docs/drivers.md gives each fault."""

import json
import re
import subprocess
from functools import cache
from pathlib import Path

STRUCT_CASTS = "rusticl 22 misplaces a struct's members in GPU variants"


@cache
def version(*cleat: str | Path) -> int | None:
    """Mesa's major version, if rusticl has the only device that this command sees."""
    first, *others = json.loads(subprocess.check_output([*cleat, "devices", "--json"]))
    if others or first["platform"] != "rusticl":
        return None
    return int(first["driver_version"].split(".")[0])


def is_old(*cleat: str | Path) -> bool:
    return version(*cleat) == 22


def known_faults(*cleat: str | Path) -> list[str]:
    """The lines of rusticl_faults.txt that hold for the device."""
    if version(*cleat) is None:
        return []
    text = Path(__file__).with_name("rusticl_faults.txt").read_text()
    return (text if is_old(*cleat) else text.split("[Mesa 22 only]")[0]).splitlines()


def without_warnings(said: str) -> str:
    return re.sub(r"(cleat: warning: results may be wrong on rusticl|MESA: warning).*\n", "", said)
