// A job's `out` and `inout` arrays, and where each of them goes.
#pragma once

#include "files.hpp"
#include "job.hpp"
#include "session.hpp"

#include <list>

namespace cleat::cli {

struct result {
    std::string name;
    array data;
    /// A later stage takes it as an argument.
    bool intermediate = false;
};

/// In the order of stages and parameters. Of several with one name, the last.
std::vector<result> results_of(const job& work);

/// Those, after the arrays that they hide, which are named as in "y (launch 1)".
std::vector<result> all_results_of(const job& work);

/// The files that -o names.
class output_set {
public:
    /// Checks the names, and that each file can be written without losing anything.
    output_set(const job& outline, const session& source, const options& given);

    /// Checks that each format can hold its array, once the job has its arguments.
    void attach(const job& work);

    std::vector<array> arrays() const;
    bool contains(const array& data) const;
    bool uses_standard_output() const;

    /// No file is replaced until all are written.
    void write();

private:
    struct output {
        std::size_t stage = 0;
        int parameter = 0;
        file_spec spec;
        std::optional<output_file> file;
        array data;
        read_request request;
        /// The argument that the array was read from, if that is this very file.
        std::optional<file_spec> origin;
        updater update;
    };

    std::list<output> outputs_;
};

} // namespace cleat::cli
