// OpenCL C's types and built-in functions, in namespace cleat::opencl. All work on the host too.
#pragma once

#include <cleat/opencl/convert.hpp>
#include <cleat/opencl/integer.hpp>
#include <cleat/opencl/math.hpp>
#include <cleat/opencl/vector.hpp>
#include <cleat/opencl/work_item.hpp>
