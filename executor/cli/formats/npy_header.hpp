// The header of a .npy file: a Python dictionary that gives the dtype, the order and the shape.
#pragma once

#include "formats/array.hpp"

namespace cleat::cli {

inline constexpr std::size_t max_npy_header = 1 << 20;

struct npy_header {
    element_type type;
    shape extents;
    bool fortran_order = false;
    /// The records have fields of text or dates, which `type` leaves out.
    bool has_other_fields = false;
    /// From the start of the file.
    std::size_t data_offset = 0;
};

npy_header parse_npy_header(std::string_view file);

/// Everything before the data. The type must have no bit-field, and its fields must be in order.
std::string make_npy_header(const element_type& type, shape extents);

} // namespace cleat::cli
