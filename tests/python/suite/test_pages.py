"""The example notebook and the manual's code run. run_from_wheel.py puts them beside this file."""

import base64
import io
import json
import re
import sys
from pathlib import Path
from typing import Any

import nbformat
import numpy as np
import pytest
from nbclient import NotebookClient
from PIL import Image

HERE = Path(__file__).parent
CELL = "%%cleat\n[[cleat::kernel]] void greet(cleat::index<1> i) {{\n    {}\n}}"


@pytest.fixture(autouse=True)
def _own_folder(real_driver: None, tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.chdir(tmp_path)


def test_the_notebook(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    kernel = tmp_path / "kernels/own/kernel.json"
    kernel.parent.mkdir(parents=True)
    command = [sys.executable, "-m", "ipykernel", "-f", "{connection_file}"]
    kernel.write_text(json.dumps({"argv": command, "display_name": "own", "language": "python"}))
    for variable in ("JUPYTER_PATH", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR"):
        monkeypatch.setenv(variable, str(tmp_path))

    notebook = nbformat.read(HERE / "fractals.ipynb", 4)
    added = [CELL.format('printf("item %d\\n", int(i)); assert(i == 0);'), "greet(range=2)", CELL.format("nonsense;")]
    notebook.cells += [nbformat.v4.new_code_cell(source) for source in added]
    NotebookClient(notebook, kernel_name="own", allow_errors=True, timeout=600).execute()

    *example, _, printed, refused = [cell.outputs for cell in notebook.cells if cell.cell_type == "code"]
    outputs: list[Any] = sum(example, [])
    assert [each for each in outputs if each.output_type == "error"] == []
    pictures = [each.data["image/png"] for each in outputs if "image/png" in each.get("data", {})]
    first, changed, blurred = (np.asarray(Image.open(io.BytesIO(base64.b64decode(each)))) for each in pictures)
    assert first.shape == changed.shape == blurred.shape and first.std() > 10
    assert (first != changed).mean() > 0.1 and 0 < np.abs(blurred.astype(int) - changed).mean() < 20

    assert "".join(each.text for each in printed[:-1]) == "item 0\nitem 1\n"
    assert printed[-1].ename == "KernelError" and printed[-1].evalue.startswith("<cell>:3: ")
    assert refused[0].ename == "TranslationError" and "<cell>:3:5: error" in refused[0].traceback[0]


@pytest.mark.parametrize("name", ["README.md", "python.md"])
def test_the_manual(name: str) -> None:
    page = (HERE / name).read_text()
    for text, file in re.findall(r"^```cpp\n(// (\S+\.cpp)\n.*?)^```", page, re.MULTILINE | re.DOTALL):
        Path(file).write_text(text)
    blocks = re.findall(r"^```python\n(.*?)^```", page, re.MULTILINE | re.DOTALL)
    assert blocks
    exec("".join(blocks), {})
