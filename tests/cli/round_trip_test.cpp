// Whatever cleat writes for a parameter, it reads for that parameter as the same array.
#include "cli/data/generate.hpp"
#include "cli/formats/format.hpp"

#include <doctest/doctest.h>

#include <algorithm>
#include <cmath>
#include <ostream>
#include <random>

using namespace cleat::cli;

namespace {

class sampler {
public:
    int below(int limit) { return static_cast<int>(engine_() % limit); }

    element_type type(int depth) {
        switch (below(depth == 0 ? 2 : 6)) {
        case 0: return scalar();
        case 1: return below(3) ? scalar() : complex_of(named(below(2) ? "float" : "half"));
        case 2: return array_of(type(depth - 1), 1 + below(3));
        default: return record(depth);
        }
    }

    /// Values that look like something else in text: 1,234 and 1 234, nan, an enumerator's number.
    array values(const element_type& type, const shape& extents, bool pixels) {
        array data = zeros(type, extents);
        const int style = pixels ? 0 : below(3);
        int position = 0;
        for (std::int64_t k = 0; k < data.count(); ++k) {
            for (const leaf& field : leaves_of(type)) {
                char* to = data.element(k) + field.offset;
                const bool real = field.type.kind == scalar_kind::floating;
                const std::uint64_t small = position++ % 2 ? 100 + below(28) : 1 + below(9);
                if (style == 0)
                    store(field.type, real ? small : small & largest_value(field.type), to);
                else if (style == 1 && real)
                    store(field.type, std::array<double, 4>{NAN, INFINITY, -0.0, 1.234}[below(4)],
                          to);
                else
                    store(field.type, any_value(field.type), to);
            }
        }
        return data;
    }

private:
    number any_value(const scalar_type& type) {
        const std::uint64_t bits = engine_();
        return load(type, reinterpret_cast<const char*>(&bits));
    }

    static element_type named(const char* name) { return scalar_element(*scalar_named(name)); }

    element_type scalar() {
        element_type result =
            named(std::array{"bool", "char", "uchar", "short", "ushort", "int", "uint", "long",
                             "ulong", "half", "float", "double"}[below(12)]);
        if (result.name == "int" && below(2)) result.scalar.enumerators = {{"red", 0}, {"v", 1}};
        return result;
    }

    /// Its fields are called what numbers, missing values, its parameter and each other are.
    element_type record(int depth) {
        std::vector<std::string> names = {"inf",  "nan",   "NaN",   "infinity", "red", "v",  "V",
                                          "v_",   "_",     "_1",    "_100",     "e5",  "na", "null",
                                          "True", "größe", "total", "real",     "$"};
        std::ranges::shuffle(names, engine_);
        names.resize(1 + below(3));
        element_type result{.form = type_form::record, .name = "record"};
        for (const std::string& name : names) {
            element_type field = type(below(2) ? 0 : depth - 1);
            if (field.name == "int" && below(2)) field.scalar.bit_width = 9;
            result.members.push_back({name, result.size, field});
            result.size += field.size + 4 * below(2);
        }
        return result;
    }

    std::mt19937_64 engine_;
};

std::string as_json(const array& data) {
    std::string text;
    write_json_value(data, {[&text](std::string_view piece) { text += piece; }});
    return text;
}

bool can_hold(const format& kind, const array& data) {
    try {
        if (kind.check) kind.check(data.type, data.extents);
        return true;
    } catch (const data_error&) {
        return false;
    }
}

void check_round_trip(const format& kind, const array& data, const std::string& prefix = "",
                      const std::string& suffix = "") {
    const int rank = static_cast<int>(data.extents.size());
    std::string bytes = prefix;
    kind.write(data, {.write = [&bytes](std::string_view piece) { bytes += piece; }, .rank = rank});
    bytes += suffix;
    const std::string& name = kind.extensions[0];
    INFO(name, " of shape ", shape_text(data.extents), ": ", as_json(data), " as\n", bytes);

    // Raw data has no shape and no mark. Every other format is found from the bytes alone.
    read_request request{data.type, rank, "v"};
    if (name == "bin") request.extents = data.extents;
    const bool named = name == "bin" || (name == "json" && rank == 0);
    array again;
    REQUIRE_NOTHROW(again = read_array(named ? kind : detect_format(copy_of(bytes), nullptr),
                                       copy_of(bytes), request));
    if (rank == 0 && again.count() == 1) again.extents.clear();
    if (data.count() == 0 && name != "npy") {
        REQUIRE((again.count() == 0 && again.extents.size() == data.extents.size()));
        return;
    }
    REQUIRE(shape_text(again.extents) == shape_text(data.extents));
    if (name != "jpg") REQUIRE(as_json(again) == as_json(data));
}

} // namespace

TEST_CASE("every format gives back the array that was written, whatever its type and shape") {
    sampler random;
    std::map<std::string, int> trips;
    for (int k = 0; k < 1500; ++k) {
        const element_type type = random.type(random.below(3));
        shape extents(random.below(5));
        for (std::int64_t& extent : extents) extent = random.below(20) ? 1 + random.below(3) : 0;
        const array any = random.values(type, extents, false);
        const array pixels = random.values(type, extents, true);
        for (const format* each : formats()) {
            const format& kind = *each;
            const std::string& name = kind.extensions[0];
            const array& data = name == "png" || name == "jpg" ? pixels : any;
            // JPEG is lossy, and may leave a value that a narrow type cannot hold.
            if (!can_hold(kind, data) || (name == "jpg" && type.name != "float")) continue;
            check_round_trip(kind, data);
            ++trips[name];
        }
        check_round_trip(*format_named("json"), any, R"({"v": )", "}"); // As --json prints it.
    }
    for (const format* kind : formats()) CHECK(trips[kind->extensions[0]] > 10);
}
