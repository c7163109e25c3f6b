"""The extension module and the package's own kernels."""

try:
    from . import core
except ImportError as failure:
    if "libOpenCL" not in str(failure):
        raise
    raise ImportError(
        f"cleat needs OpenCL's loader and a driver ({failure}). On Debian: "
        "apt-get install ocl-icd-libopencl1 pocl-opencl-icd"
    ) from None

__all__ = ["core"]
