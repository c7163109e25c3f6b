// What every reader and writer of files is given, and conversion from a file's type to a kernel's.
#pragma once

#include "cli/data/array.hpp"

namespace cleat::cli {

/// Takes a remark about something that was decided for the user.
using note_sink = std::function<void(const std::string&)>;

/// What the user has said of tables. The rest is found from the text.
struct table_options {
    /// A point or a comma.
    std::optional<char> decimal;
    std::optional<char> separator;
    /// Whether #, % and // start comments.
    std::optional<bool> comments;
};

/// What a file is read as.
struct read_request {
    element_type type;
    /// The parameter's rank. It settles what a file leaves open, such as whether one column is a
    /// vector or a matrix. The result may have another.
    int rank = 1;
    /// The parameter's name, which picks a member of a JSON object.
    std::string name;
    /// The shape that the user gave. The result has it.
    std::optional<shape> extents;
    table_options table;
    note_sink note = [](const std::string&) {};
};

/// How a grid of plain numbers divides into elements.
struct grouping {
    shape extents;
    /// The element's leaves that are filled: all of them, or only a complex number's real part.
    std::int64_t numbers_each = 1;
};

/// An element made of several numbers takes in the last axes.
grouping group_numbers(const shape& numbers, const read_request& request);

/// Fields are matched by name where both types have names, else by position. The result shares the
/// source's bytes where the layouts agree.
array convert(array source, const read_request& request);

/// Stores the numbers of `data` that have changed in the `records` that it was converted from.
void convert_back(const array& data, array records, const read_request& request);

/// Where a writer puts its bytes, a piece at a time, and its remarks.
struct destination {
    std::function<void(std::string_view)> write;
    note_sink note = [](const std::string&) {};
    /// The parameter's rank, which the file has to be read back with.
    int rank = 1;

    /// Writes and empties `text` once it is worth a system call.
    void drain(std::string& text) const {
        if (text.size() < 1 << 16) return;
        write(text);
        text.clear();
    }
};

/// Writes a file again with an array's values as they are by then, and all else as it was.
using updater = std::function<void(const destination& out)>;

} // namespace cleat::cli
