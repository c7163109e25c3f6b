// A caller's struct against the kernel's of the same name, size and alignment.
#include "support.hpp"

#include <cleat/half.hpp>

#include <complex>
#include <optional>

using namespace cleat;

namespace {

constexpr const char* kernels = R"(
#include <cleat/kernel.hpp>
#include <array>
#include <complex>
#include <optional>
struct point { float x, y; };
enum class kind : short { plain };
struct empty {};
struct mixed : empty {
    std::complex<float> z;
    union { int whole; float real; };
    point ends[2];
    kind which;
    cleat::half weight;
    unsigned low : 3, high : 5;
    bool flag;
    std::optional<int> last;
};
struct spaced { char a; char b; int c; };
struct table { float values[300]; };
[[cleat::kernel]] void points(cleat::index<1> i, cleat::view<point> p) { p[i].x += 1; }
[[cleat::kernel]] void one(point by, point& p) { p.x += by.x; }
[[cleat::kernel]] void rows(cleat::index<1> i, cleat::view<std::array<point, 2>> r) { r[i] = {}; }
[[cleat::kernel]] void all(cleat::index<1>, cleat::view<mixed>) {}
[[cleat::kernel]] void gaps(cleat::index<1>, cleat::view<spaced>) {}
[[cleat::kernel]] void tables(cleat::index<1>, cleat::view<table>) {}
struct scale {
    float by;
    cleat::view<float> v;
    [[cleat::kernel]] void operator()(cleat::index<1> i) const { v[i] *= by; }
};
)";

struct loaded_kernels {
    executor device;
    program loaded = [this] {
        const os::temporary_directory folder;
        os::write_file_atomically(folder.path() / "fields.cpp", kernels);
        return device.load(folder.path() / "fields.cpp");
    }();

    template <class T>
    void run_on(const char* kernel) const {
        std::vector<T> values(2);
        loaded.run(kernel, values);
    }
};

enum class kind : short { plain };
struct empty {};

// Local classes have the kernel's names, whatever their fields.
template <class Z = float, class End = float, class Which = kind, int Low = 3>
void run_mixed(const loaded_kernels& on) {
    struct point {
        float x;
        End y;
    };
    // NOLINTNEXTLINE(bugprone-tagged-union-member-count): the enum is no tag.
    struct mixed : empty {
        std::complex<Z> z;
        union {
            int whole;
            float real;
        };
        point ends[2];
        Which which;
        cleat::half weight;
        unsigned low : Low, high : 8 - Low;
        bool flag;
        std::optional<int> last;
    };
    on.run_on<mixed>("all");
}

} // namespace

TEST_SUITE("fields") {
    TEST_CASE("fields are compared by type, number and place") {
        const loaded_kernels on;
        const launch once{.range = {1}};
        {
            struct point {
                int id;
                float x;
            };
            const std::string reason = "field 'x' is float, the caller's int";
            CHECK_ERROR(argument_error, on.run_on<point>("points"), "parameter 'p'", reason);
            using row = std::array<point, 2>;
            CHECK_ERROR(argument_error, on.run_on<row>("rows"), reason);
            buffer<point> resident(on.device, 2);
            CHECK_ERROR(argument_error, on.loaded.run("points", resident), reason);
            struct right {
                struct point {
                    float xy[2];
                };
            };
            point wrong{};
            right::point good{{1, 2}};
            CHECK_ERROR(argument_error, on.loaded.run("one", once, wrong, good), "'by'", reason);
            CHECK_ERROR(argument_error, on.loaded.run("one", once, good, wrong), "'p'", reason);
            on.loaded.run("one", once, right::point{{2, 0}}, good);
            CHECK(good.xy[0] == 3);
        }
        {
            struct spaced {
                char a;
                alignas(2) char b;
                int c;
            };
            CHECK_ERROR(argument_error, on.run_on<spaced>("gaps"), "'b' is at another offset");
        }
        {
            struct table {
                float values[100];
                int others[200];
            };
            CHECK_ERROR(argument_error, on.run_on<table>("tables"), "'values[100]' is float");
        }
        {
            struct table {
                std::array<float, 300> values;
            };
            CHECK_NOTHROW(on.run_on<table>("tables"));
        }
        {
            // Nothing can be seen of a class with constructors.
            struct point {
                point() = default;
                explicit point(int number) : id(number) {}
                int id;
                float x;
            };
            CHECK_NOTHROW(on.run_on<point>("points"));
        }
        CHECK_NOTHROW(run_mixed(on));
        CHECK_NOTHROW((run_mixed<float, float, short>(on)));
        CHECK_ERROR(argument_error, run_mixed<int>(on), "'z' is std::complex<float>");
        CHECK_ERROR(argument_error, (run_mixed<float, int>(on)), "'ends[0].y' is float");
        CHECK_ERROR(argument_error, (run_mixed<float, float, cleat::half>(on)), "'which' is short");
        CHECK_ERROR(argument_error, (run_mixed<float, float, kind, 4>(on)), "'high' is at another");

        std::vector<float> values{2};
        std::vector<int> integers{2};
        const auto run_scale = [&]<class By, class Element>(By by, std::vector<Element>& v) {
            struct scale {
                By by;
                view<Element> v;
            };
            on.loaded.run("scale", scale{by, v});
        };
        CHECK_ERROR(argument_error, run_scale(3, values), "'by' is float");
        CHECK_ERROR(argument_error, run_scale(3.0F, integers), "'v' is a view of float");
        run_scale(3.0F, values);
        CHECK(values[0] == 6);
    }
}
