"""Split launches on two pocld servers. Run as: test_remote.py PREFIX HOLD_REPLIES

PREFIX has PoCL-Remote, and HOLD_REPLIES is the library built from hold_replies.cpp.

pocld has no authentication and listens on every interface, so this file starts itself again in a
network namespace of its own, and starts servers nowhere else.
"""

import os
import shutil
import subprocess
import sys
import time
from pathlib import Path

import pytest
from split_support import MODULE, PROGRAM, check_three_kernels, cleat

pytestmark = pytest.mark.usefixtures("folder")
PORTS = (11000, 12000)
SKIPPED = 77
MOST_SECONDS = 500


def network():
    return os.readlink("/proc/self/ns/net")


def wait_until(holds):
    deadline = time.monotonic() + 300
    while not holds():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def is_listening(port):
    return f":{port:04X} 00000000:0000 0A" in Path("/proc/net/tcp").read_text()


def cpu_seconds(process):
    fields = Path(f"/proc/{process.pid}/stat").read_text().rpartition(")")[2].split()
    return int(fields[11]) / os.sysconf("SC_CLK_TCK")


@pytest.fixture
def servers(monkeypatch):
    if os.environ.get("OUTER_NETWORK", network()) == network():
        pytest.skip("not in a network namespace of its own")
    prefix = Path(os.environ["POCL_REMOTE_PREFIX"])
    monkeypatch.setenv("OCL_ICD_VENDORS", str(prefix / "etc/OpenCL/vendors/pocl.icd"))
    monkeypatch.delenv("POCL_DEVICES", raising=False)
    started = [
        subprocess.Popen([prefix / "bin/pocld", "-a", "127.0.0.1", "-p", str(port)])
        for port in PORTS
    ]
    try:
        wait_until(lambda: all(map(is_listening, PORTS)))
        monkeypatch.setenv("LD_PRELOAD", os.environ["HOLD_REPLIES"])
        monkeypatch.setenv("POCL_DEVICES", "remote remote")
        for number, port in enumerate(PORTS):
            monkeypatch.setenv(f"POCL_REMOTE{number}_PARAMETERS", f"127.0.0.1:{port}/0")
        yield started
    finally:
        for server in started:
            server.kill()
            server.wait()


@pytest.mark.usefixtures("servers")
def test_results_are_those_of_one_device():
    check_three_kernels(["--device", "all"], {})


@pytest.mark.parametrize(
    "options", ["--device 0,1", "--device 1", "--device 1 --steps 2"]
)
def test_a_server_that_dies_is_named_and_the_old_output_stays(servers, options):
    Path("y.npy").write_text("old")
    words = f"slow rounds=2000000000 y=ones:4000000 -o y=y.npy {options}".split()
    with subprocess.Popen(
        [PROGRAM, "run", MODULE, *words], stderr=subprocess.PIPE
    ) as client:
        try:
            wait_until(lambda: client.poll() is not None or cpu_seconds(servers[1]) > 2)
            servers[1].kill()
            message = client.communicate(timeout=120)[1].decode()
        finally:
            client.kill()
    assert client.returncode == 1, message
    assert "device 1 (" in message
    assert f"127.0.0.1:{PORTS[1]}" in message
    assert Path("y.npy").read_text() == "old"
    assert os.listdir() == ["y.npy"]


def test_a_server_that_is_not_there_is_named(servers):
    servers[1].kill()
    servers[1].wait()
    assert f"127.0.0.1:{PORTS[1]}" in cleat("devices", status=1).stderr


def skip(reason):
    print(f"SKIPPED launches on PoCL-Remote: {reason}")
    return SKIPPED


def main(prefix, hold_replies):
    if not (Path(prefix) / "bin/pocld").exists():
        return skip(f"conda-forge's pocl-remote is not installed in {prefix}")
    ip = shutil.which("ip", path=os.environ["PATH"] + ":/usr/sbin:/sbin")
    if not ip or not shutil.which("unshare"):
        return skip("ip or unshare is not installed")
    # Only root may make a network namespace outside a user namespace.
    isolated = ["unshare", "-n" if os.geteuid() == 0 else "-rn"]
    isolated += ["sh", "-c", '"$0" link set lo up && exec "$@"', ip]
    if subprocess.run([*isolated, "true"], check=False).returncode != 0:
        return skip("this user may not make a network namespace")
    tests = [
        sys.executable,
        "-B",
        "-m",
        "pytest",
        "-q",
        "-p",
        "no:cacheprovider",
        __file__,
    ]
    env = {
        **os.environ,
        "OUTER_NETWORK": network(),
        "POCL_REMOTE_PREFIX": prefix,
        "HOLD_REPLIES": hold_replies,
    }
    # timeout ends the servers too.
    command = ["timeout", "--signal=KILL", str(MOST_SECONDS), *isolated, *tests]
    return 0 if subprocess.run(command, env=env, check=False).returncode == 0 else 1


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
