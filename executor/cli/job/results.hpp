// A job's `out` and `inout` arrays, and where each of them goes.
#pragma once

#include "cli/job/files.hpp"
#include "cli/job/job.hpp"
#include "os/output_file.hpp"

namespace cleat::cli {

struct result {
    /// As in "y (launch 1)" if it is hidden.
    std::string name;
    array data;
    std::size_t stage = 0;
    /// A later stage takes it as an argument.
    bool is_intermediate = false;
    /// A later stage has another result of that name.
    bool is_hidden = false;
};

/// In the order of stages and parameters.
std::vector<result> results_of(const job& work);

/// A job with its arguments, and the files that -o names. Whatever can be checked of those is
/// checked before anything is read, and the rest before anything runs.
class prepared_job {
public:
    explicit prepared_job(session& source);

    bool uses_standard_output() const;

    /// To shared memory and to files. No file is replaced until all are written.
    void write_outputs();

    job work;
    /// The arrays that go to files.
    std::vector<array> written;

private:
    struct output {
        std::size_t stage = 0;
        int parameter = 0;
        file_spec spec;
        /// The argument that the array was read from, if that is this very file.
        std::optional<file_spec> origin;
        std::unique_ptr<os::output_file> file;
        array data;
        updater update;
    };

    output open(const assignment& wanted, std::size_t own_stage, const session& source) const;
    void attach(output& each);

    std::vector<output> outputs_;
};

} // namespace cleat::cli
