#include "os/files.hpp"
#include "support.hpp"

#include <cleat/shared_array.hpp>

#include <fcntl.h>
#include <sys/mman.h>

using namespace cleat;

namespace {

/// The other side: it goes through the descriptor and not through cleat's mapping.
class shared_floats {
public:
    shared_floats(const std::string& label, const std::vector<float>& values)
        : name("/cleat-test-" + std::to_string(::getpid()) + "-" + label),
          file_(::shm_open(name.c_str(), O_RDWR | O_CREAT | O_EXCL, 0600)), size_(values.size()) {
        write(values);
    }
    ~shared_floats() { ::shm_unlink(name.c_str()); }

    void write(const std::vector<float>& values) const {
        REQUIRE(::pwrite(file_.get(), values.data(), size_ * 4, 0) == size_ * 4);
    }
    std::vector<float> read() const {
        std::vector<float> values(size_);
        REQUIRE(::pread(file_.get(), values.data(), size_ * 4, 0) == size_ * 4);
        return values;
    }

    const std::string name;

private:
    os::descriptor file_;
    std::size_t size_;
};

} // namespace

TEST_SUITE_BEGIN("shared_memory");

TEST_CASE("shared arrays see what others write between calls") {
    const executor ex = test::either_executor();
    const kernel saxpy = test::handwritten(ex).kernel("saxpy");
    const shared_floats input("x", {1, 2, 3}), output("y", {0, 0, 0, 9});
    const shared_array<const float> x(ex, input.name);
    const shared_array<float, 2> y(ex, output.name, {1, 3});
    saxpy(1, x, y);
    CHECK(output.read() == std::vector<float>{1, 2, 3, 9});
    input.write({10, 20, 30});
    saxpy(1, x, y);
    CHECK(output.read() == std::vector<float>{11, 22, 33, 9});
    CHECK(y(0, 1) == 22);
    CHECK((detail::statistics_of(ex).bytes_uploaded == 0) == detail::binds_in_place(ex));
    CHECK_ERROR(argument_error, saxpy(1, y, x), "'y'", "const");
}

TEST_CASE("an object must exist and be large enough") {
    const executor ex;
    const shared_floats three("three", {1, 2, 3});
    CHECK_ERROR(error, shared_array<float>(ex, three.name + "-absent"), "-absent", "No such file");
    CHECK_ERROR(argument_error, shared_array<float>(ex, three.name, 4), "12 bytes", "needs 16");
    CHECK_ERROR(argument_error, shared_array<double>(ex, three.name), "whole number");
    CHECK(shared_array<float>(ex, shared_floats("none", {}).name).size() == 0);
}

TEST_SUITE_END();
