"""Reductions and scatters give what the same C++ gives on the host, in every variant."""

import json
import os
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
sys.path.append(str(ROOT / "tests/drivers"))
import rusticl  # noqa: E402

SOURCE = HERE / "kernels.cpp"
CLEAT = os.environ.get("CLEAT", ROOT / "build/bin/cleat")
X = "x=random:20011"
A = "a=random:45x131"
LAUNCHES = [
    f"several {X} y=zeros:20011 sum=1 top=-1 all=true any=false",
    f"fields {X} into=zeros:1",
    f"arg_max {X} found=zeros:1",
    f"arg_max_by_table {X} found=0",
    f"arg_max_by_bin {X} found=zeros:3",
    f"bounds {A} all=zeros:1",
    f"margins {A} rows=ones:45 columns=ones:131",
    "product_sum a=random:70x70 sum=1 --range 70x70",
    f"row_sums {A} sum=1 --range 45",
    f"count {X} bins=ones:7",
    "count x=random:3000 bins=ones:30000",
    f"atomically {X} bins=ones:7 low=0 sum=1",
    f"slots {X} counts=zeros:2 seen=zeros:40022",
    f"overlap_add {X} hop=1 window=3 y=ones:20013",
    f"overlap_add {X} hop=2 window=2 y=ones:40022",
    f"pack {X} words=random:626",
    "pairs y=zeros:999",
    f"spellings {X} n=4 rounded=zeros:3 nearest=random:3 changed=false rows=zeros:12",
    f"gram {A} out=zeros:9x9 --range 45",
    f"depth_test {X} depth=zeros:5 who=zeros:5",
    f"saturate {X} bins=zeros:5",
    f"halve_last {X} s=0",
    f"narrowed {X} top=250 truncated=0",
    f"counters {X} bins=zeros:3 flags=zeros:7",
    "promised order=iota:100 y=ones:100",
    f"compact {X} kept=zeros:20011 size=0",
    f"first_largest {X} top=0 where=-1",
    "one_step s=3 --range 1",
]


def cleat(*words, status=0, **variables):
    done = subprocess.run(
        [CLEAT, *map(str, words)],
        env={**os.environ, "CLEAT_VALIDATE_IR": "1", **variables},
        capture_output=True,
        text=True,
        check=False,
    )
    assert done.returncode == status, done.stderr
    return done


def results(*words, **variables):
    if words[1] == "arg_max" and rusticl.is_old(CLEAT):
        pytest.skip("rusticl 22 crashes while it builds this reduction into a struct")
    done = cleat("run", *words, "--json", **variables)
    assert not rusticl.without_warnings(done.stderr)
    return json.loads(done.stdout)


@pytest.fixture(scope="module")
def module(tmp_path_factory):
    folder = tmp_path_factory.mktemp("module")
    os.environ["CLEAT_CACHE_DIR"] = str(folder / "cache")
    cleat("translate", SOURCE, "-o", folder)
    return folder / "kernels.json"


@pytest.fixture(scope="module")
def kernels(module):
    return {each["name"]: each for each in json.loads(module.read_text())["kernels"]}


@pytest.mark.parametrize("launch", LAUNCHES)
def test_each_variant_gives_the_hosts_results(module, kernels, launch):
    words = launch.split()
    wanted = results(SOURCE, *words, "--device", "host")
    for name in {each["name"] for each in kernels[words[0]]["variants"]}:
        if name == "gpu" and words[0] == "fields" and rusticl.is_old(CLEAT):
            print(f"SKIPPED fields: {rusticl.STRUCT_CASTS}")
            continue
        options = ["--checked"] if name == "checked" else ["--variant", name]
        assert results(module, *words, *options) == wanted, name


@pytest.mark.parametrize("variant", ["portable", "gpu"])
@pytest.mark.parametrize("launch", [LAUNCHES[0], LAUNCHES[5], LAUNCHES[6], LAUNCHES[11]])
def test_workers_do_not_race(module, launch, variant):
    words = [module, *launch.replace("20011", "600").replace("45", "5").split()]
    done = subprocess.run(
        ["oclgrind", "--data-races", CLEAT, "run", *words, "--variant", variant, "--json"],
        env={name: value for name, value in os.environ.items() if name != "CLEAT_DEVICE"},
        capture_output=True,
        text=True,
        check=True,
    )
    assert not done.stderr
    assert json.loads(done.stdout) == results(*words)


def test_only_what_depends_on_the_order_runs_in_order(kernels):
    in_order = {
        name for name, each in kernels.items() if "one after another" in each.get("not_split", "")
    }
    assert in_order == {*"compact first_largest arg_max_by_bin depth_test saturate halve_last narrowed".split()}


@pytest.mark.parametrize("name", ["several", "arg_max", "bounds", "product_sum", "row_sums", "mean"])
def test_a_reduction_is_vectorised(kernels, name):
    assert "vector" in [each["name"] for each in kernels[name]["variants"]]


def test_the_metadata_says_what_is_shared(kernels):
    def sharing(name):
        return [each.get("sharing") for each in kernels[name]["parameters"]]

    assert sharing("atomically") == [None, "scatter", "reduction", "reduction"]
    assert sharing("several") == [None, None, *["reduction"] * 4]


def test_inspect_says_it_too(module):
    report = " ".join(cleat("inspect", module).stdout.split())
    assert "scatters to bins reduces into low" in report
    assert "write to any of 'sum'" not in report


def test_items_that_cannot_meet_pay_nothing(module, kernels, tmp_path):
    for name, kernel in kernels.items():
        if name != "promised" and not name.startswith("own_"):
            continue
        assert [each["name"] for each in kernel["variants"]].count("portable") == 1, name
        assert not any("sharing" in each for each in kernel["parameters"]), name
        text = module.with_suffix(".cl").read_text()
        item = text[text.index(f"void {name}_item(") :]
        assert "atomic" not in item[: item.index("\n}\n")], name


def test_a_kernel_for_one_point_refuses_more(module):
    message = cleat("run", module, "one_step", "s=3", "--range", "2", status=1).stderr
    assert "every work-item writes 's'" in message and "kernels.cpp:" in message


@pytest.mark.parametrize("variant", ["portable", "vector", "gpu"])
def test_a_long_sum_is_accurate_and_repeats(module, tmp_path, variant):
    x = np.random.default_rng(1).random(3_000_000, np.float32)
    np.save(tmp_path / "x.npy", x)
    words = [module, "mean", f"x={tmp_path / 'x.npy'}", "sum=0", "--variant", variant]
    sums = {results(*words, POCL_MAX_PTHREAD_COUNT=str(n))["sum"] for n in (1, 2, 3)}
    assert len(sums) == 1
    assert sums.pop() == pytest.approx(x.sum(dtype=np.float64), rel=1e-6)


@pytest.mark.parametrize("launch", [LAUNCHES[0], LAUNCHES[2], LAUNCHES[9]])
@pytest.mark.parametrize("devices", ["0", "0,0"])
@pytest.mark.parametrize("in_place", ["0", "1"])
def test_a_split_launch_loses_nothing(module, launch, devices, in_place):
    words = [module, *launch.split()]
    split = results(*words, "--device", devices, CLEAT_MEMORY_LIMIT="40K", CLEAT_ZERO_COPY=in_place)
    assert split == results(*words)


def test_another_host_can_run_them(module):
    sys.path.append(str(ROOT / "executor/examples"))
    from pyopencl_host import Module

    x = np.arange(5000, dtype=np.uint32)
    bins, low, total = np.ones(5, np.int32), np.zeros((), np.float32), np.ones((), np.float32)
    Module(module).run("atomically", x, bins, low, total)
    assert (bins.tolist(), low, total) == ([1001] * 5, -998, 5001)
