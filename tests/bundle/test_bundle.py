"""The bundle's `run` and `replay` report what goes wrong. Packing a whole bundle takes too long."""

import json
import os
import shutil
import subprocess
from pathlib import Path

import pytest
from PIL import Image

HERE = Path(__file__).parent
PROGRAMS = Path(os.environ["CLEAT_PROGRAMS"])
PARTS = """\
good.one\techo SKIPPED a thing
good.two\techo driver=$OCL_ICD_VENDORS; false
slow\ttrap 'echo TEST CASE:  never ends; exit 1' TERM; sleep 1000 & wait
bench.table\techo 42 ms
"""
# Stands for cleat on a machine where only NVIDIA's driver has a GPU.
CLEAT = """#!/bin/sh
case $OCL_ICD_VENDORS in *libnvidia-opencl*) echo '"type": "gpu"' ;; *) echo '"type": "cpu"' ;; esac
"""


def run_bundle(folder: Path, *parts: str, seconds: int = 580) -> tuple[int, str]:
    bundle = folder / "a bundle"
    (bundle / "bin").mkdir(parents=True)
    (bundle / "bin" / "cleat").write_text(CLEAT)
    (bundle / "bin" / "cleat").chmod(0o755)
    (bundle / "parts").write_text(PARTS)
    (bundle / "version").write_text("cleat")
    (folder / "libnvidia-opencl.so.1").touch()
    env = {
        "PATH": os.environ["PATH"],
        "LD_LIBRARY_PATH": str(folder),
        "CLEAT_BUNDLE_SECONDS": str(seconds),
    }
    command = [shutil.copy(HERE / "run", bundle), *parts]
    status = subprocess.run(command, cwd=folder, env=env, check=False).returncode
    report = folder / "cleat-report.txt"
    return status, report.read_text() if report.exists() else ""


def test_parts_that_pass_leave_their_figures_and_omissions(tmp_path: Path) -> None:
    status, report = run_bundle(tmp_path, "good.one", "bench")
    assert status == 0
    assert "SKIPPED a thing" in report
    assert "42 ms" in report
    assert "2 of 2 parts passed" in report


def test_a_gpu_without_an_icd_file_is_preferred_and_a_failure_counts(tmp_path: Path) -> None:
    status, report = run_bundle(tmp_path, "good")
    assert status == 1
    assert "libnvidia-opencl.so" in report.split("driver=")[1].splitlines()[0]
    assert "1 of 2 parts passed" in report


def test_a_part_that_never_ends_is_stopped_and_its_case_named(tmp_path: Path) -> None:
    status, report = run_bundle(tmp_path, "slow", seconds=10)
    assert status == 1
    assert "never ends" in report.split("TIMED OUT")[1].splitlines()[1]


def test_an_unknown_part_is_refused(tmp_path: Path) -> None:
    assert run_bundle(tmp_path, "goo") == (2, "")


@pytest.mark.parametrize(("level", "status"), [(64, 0), (66, 1)])
def test_replay_tells_the_hosts_results_from_others(
    tmp_path: Path, level: int, status: int
) -> None:
    cleat = PROGRAMS / "cleat"
    subprocess.run([cleat, "translate", HERE / "gamma.cpp", "-o", tmp_path], check=True)
    Image.new("RGB", (4, 3), (128, 0, 255)).save(tmp_path / "given.png")
    Image.new("RGB", (4, 3), (level, 0, 255)).save(tmp_path / "host.png")
    recordings = [
        {
            "name": "numbers",
            "arguments": ["gamma.json", "exponent=2", "image=[0,128]"],
            "checks": [{"at": "/curved", "host": [0, level]}],
        },
        {
            "name": "picture",
            "arguments": ["gamma.json", "exponent=2", "image=given.png"],
            "draws": "curved",
            "checks": [{"picture": "host.png", "chaotic_share": 0}],
        },
    ]
    (tmp_path / "recordings.json").write_text(json.dumps(recordings))
    command = [PROGRAMS / "replay", cleat, tmp_path]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    assert done.returncode == status, done.stdout + done.stderr
    assert done.stdout.count("FAILED") == 2 * status
