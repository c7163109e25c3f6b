"""The devices, and the one queue that the package keeps on each."""

import atexit
import dataclasses
import os
from typing import Literal, TypeAlias

from ._errors import ArgumentError
from ._native import core


@dataclasses.dataclass(frozen=True)
class Device:
    """An OpenCL device. Sizes of memory are in bytes."""

    index: int
    name: str
    type: Literal["cpu", "gpu", "accelerator"]
    vendor: str = dataclasses.field(repr=False)
    platform: str
    version: str = dataclasses.field(repr=False)
    driver_version: str = dataclasses.field(repr=False)
    compute_units: int
    global_memory: int = dataclasses.field(repr=False, compare=False)
    max_allocation: int = dataclasses.field(repr=False, compare=False)
    local_memory: int = dataclasses.field(repr=False)
    max_group_size: int = dataclasses.field(repr=False)
    shares_host_memory: bool = dataclasses.field(repr=False)
    extensions: list[str] = dataclasses.field(repr=False, compare=False)


DeviceLike: TypeAlias = Device | int | str | None

# By the indices of their devices, and by each text that has named those.
_queues: dict[tuple[int, ...] | str, core.Queue] = {}
# A forked child cannot use them, and is told so when it asks for its own.
os.register_at_fork(after_in_child=_queues.clear)


def described(info: core.DeviceInfo) -> Device:
    return Device(*(getattr(info, field.name) for field in dataclasses.fields(Device)))


def devices() -> list[Device]:
    """Every usable device. There are none if OpenCL has no driver."""
    return [described(info) for info in core.devices()]


def spec_of(device: DeviceLike) -> str:
    if device is None:
        return os.environ.get("CLEAT_DEVICE", "")
    if not isinstance(device, Device | int | str):
        raise ArgumentError(f"expected a cleat.Device, an index or a name for device, given {device!r}")
    return str(device.index if isinstance(device, Device) else device)


def queue_for(device: DeviceLike) -> core.Queue:
    """However a device is named, its modules and arrays share one queue."""
    spec = spec_of(device)
    if spec not in _queues:
        indices = tuple(info.index for info in core.select_devices(spec))
        if indices not in _queues:
            _queues.setdefault(indices, core.open_queue(spec))
        _queues[spec] = _queues[indices]
    return _queues[spec]


def synchronize() -> None:
    """Waits for all that is queued on any device, and raises the first failure among it."""
    for queue in set(_queues.values()):
        queue.finish()


@atexit.register
def _finish() -> None:
    """Drivers are torn down at exit, so queued work must be over. What Ctrl-C gave up is not waited for."""
    try:
        if not core.has_abandoned_work():
            synchronize()
    finally:
        if core.has_abandoned_work():
            core.skip_exit_handlers()
