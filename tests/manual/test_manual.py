"""The manual's commands print what it shows, and its links lead somewhere."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

PROJECT = Path(__file__).resolve().parents[2]
sys.path.append(str(PROJECT / "tests/drivers"))
import rusticl  # noqa: E402

PROGRAM = Path(os.environ.get("CLEAT", PROJECT / "build/bin/cleat")).resolve()


@pytest.fixture(autouse=True)
def _own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("CLEAT_CACHE_DIR", str(tmp_path / "cache"))


def check_console_blocks(page, env):
    """Each command prints what the page shows. `...` stands for any text. Returns how many ran."""
    if "Oclgrind" in subprocess.check_output([PROGRAM, "devices"], text=True).splitlines()[1]:
        pytest.skip("the manual's examples are too large for a simulator")
    blocks = re.findall(r"^```console\n(.*?)^```", page, re.MULTILINE | re.DOTALL)
    examples = re.findall(r"^\$ ((?:.*\\\n)*.*)\n((?:(?!\$ ).*\n)*)", "".join(blocks), re.MULTILINE)
    for command, shown in examples:
        printed = subprocess.run(
            ["bash", "-c", f"exec 2>&1; {command}"],
            env={**os.environ, **env},
            stdout=subprocess.PIPE,
            text=True,
            check=False,
        ).stdout
        printed = rusticl.without_warnings(printed)
        pattern = ".*".join(re.escape(part) for part in shown.split("..."))
        assert re.fullmatch(pattern, printed, re.DOTALL), f"{command}\n{printed}"
    return len(examples)


def test_command_line():
    shutil.copytree(PROJECT / "kernels/examples", ".", dirs_exist_ok=True)
    path = f"{PROGRAM.parent}:{os.environ['PATH']}"
    assert check_console_blocks((PROJECT / "docs/cli.md").read_text(), {"PATH": path}) > 10


def test_tutorial(tmp_path):
    page = (PROJECT / "docs/tutorial.md").read_text()
    files = r"^```(?:cpp|cmake)\n((?://|#) (\S+)\n.*?)^```"
    for text, name in re.findall(files, page, re.MULTILINE | re.DOTALL):
        Path(name).write_text(text)
    install = ["cmake", "--install", PROGRAM.parents[1], "--prefix", tmp_path / "cleat"]
    subprocess.run(install, check=True, capture_output=True)
    path = f"{tmp_path}/cleat/bin:{os.environ['PATH']}"
    assert check_console_blocks(page, {"PATH": path}) > 8


def test_shared_updates():
    page = (PROJECT / "docs/updates.md").read_text()
    for text, name in re.findall(r"^```cpp\n(// (\S+)\n.*?)^```", page, re.MULTILINE | re.DOTALL):
        Path(name).write_text(text)
    assert check_console_blocks(page, {"PATH": f"{PROGRAM.parent}:{os.environ['PATH']}"}) == 2


def test_links():
    for page in [PROJECT / "README.md", *PROJECT.glob("docs/*.md")]:
        for link in re.findall(r"\]\((?!https?:)([^)\s]+)\)", re.sub(r"(?s)```.*?```", "", page.read_text())):
            name, _, anchor = link.partition("#")
            target = page.parent / name if name else page
            assert target.exists(), f"{page.name}: {link}"
            if anchor:
                headings = re.findall(r"^#+ (.*)", target.read_text(), re.MULTILINE)
                anchors = [re.sub(r"[^\w -]", "", each).lower().replace(" ", "-") for each in headings]
                assert anchor in anchors, f"{page.name}: {link}"
