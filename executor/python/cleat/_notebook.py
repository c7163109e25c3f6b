"""The %%cleat cell of IPython and Jupyter."""

import argparse
import shlex
import sys
from typing import Any

from ._errors import ArgumentError
from ._module import compile


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="%%cleat", add_help=False, allow_abbrev=False, exit_on_error=False)
    parser.add_argument("--name")
    parser.add_argument("--device")
    parser.add_argument("--variant", default="")
    parser.add_argument("--checked", action="store_true")
    parser.add_argument("--fast-math", action="store_true")
    return parser


def load_ipython_extension(shell: Any) -> None:
    """Adds %%cleat. Importing cleat in IPython does so too."""

    def cleat(line: str, cell: str) -> None:
        """Translates the cell's C++, and defines each of its kernels as a function.

        %%cleat [--name VARIABLE] [--device SPEC] [--checked] [--fast-math] [--variant NAME] [FLAG...]

        VARIABLE gets the module. Each FLAG, such as -DN=4, goes to the translator.
        """
        try:
            given, flags = _parser().parse_known_args(shlex.split(line))
        except (argparse.ArgumentError, ValueError) as failure:
            raise ArgumentError(f"%%cleat: {failure}") from None
        options = vars(given)
        variable = options.pop("name")
        # The empty line stands for the %%cleat one, so that messages count lines as the editor does.
        module = compile("\n" + cell, name="<cell>", flags=flags, **options)
        shell.push(module._named | ({variable: module} if variable else {}))

    # IPython would otherwise replace {x} and $x among the flags.
    shell.register_magic_function(sys.modules["IPython.core.magic"].no_var_expand(cleat), "cell", "cleat")


def register_if_interactive() -> None:
    ipython = sys.modules.get("IPython")
    if ipython and (shell := ipython.get_ipython()):
        load_ipython_extension(shell)
