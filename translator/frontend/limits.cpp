#include "frontend/limits.hpp"

#include "ir/layout.hpp"

#include <clang/Lex/Preprocessor.h>

#include <cmath>

namespace cleat::frontend {
namespace {

/// Reads whole numbers that are joined by * and <<, with parentheses. Doubles cannot overflow here,
/// and are exact for every value that is allowed.
struct size_reader {
    const clang::Preprocessor& preprocessor;
    llvm::ArrayRef<clang::Token> rest;
    bool is_valid = true;

    bool take(clang::tok::TokenKind kind) {
        const bool is_next = !rest.empty() && rest.front().is(kind);
        if (is_next) rest = rest.drop_front();
        return is_next;
    }

    double factor() {
        if (take(clang::tok::l_paren)) {
            const double inner = shifted();
            is_valid &= take(clang::tok::r_paren);
            return inner;
        }
        std::string digits = rest.empty() ? "" : preprocessor.getSpelling(rest.front());
        std::erase(digits, '\'');
        std::uint64_t number = 0;
        is_valid &= take(clang::tok::numeric_constant) &&
                    !llvm::StringRef(digits).rtrim("uUlL").getAsInteger(0, number);
        return static_cast<double>(number);
    }

    double product() {
        double value = factor();
        while (take(clang::tok::star)) value *= factor();
        return value;
    }

    double shifted() {
        double value = product();
        while (take(clang::tok::lessless)) value *= std::exp2(product());
        return value;
    }
};

} // namespace

ir::scratch_limits read_limits(clang::Preprocessor& preprocessor, lower::source_map& sources,
                               std::vector<ir::problem>& problems) {
    ir::scratch_limits limits;
    const auto read = [&](const std::string& name, std::int64_t& limit, std::int64_t least,
                          std::int64_t most) {
        const clang::MacroInfo* macro =
            preprocessor.getMacroInfo(preprocessor.getIdentifierInfo(name));
        if (!macro) return;
        size_reader reader{preprocessor, macro->tokens()};
        const double value = reader.shifted();
        if (reader.is_valid && reader.rest.empty() && value >= static_cast<double>(least) &&
            value <= static_cast<double>(most))
            limit = static_cast<std::int64_t>(value);
        else
            problems.push_back({sources.locate(macro->getDefinitionLoc(), ""),
                                name + " must be a number from " + std::to_string(least) + " to " +
                                    std::to_string(most),
                                "write it with digits, * and <<"});
    };
    read("CLEAT_MAX_DEPTH", limits.max_depth, 1, 1 << 30);
    read("CLEAT_HEAP_BYTES", limits.heap_bytes, 16, 1 << 30);
    read("CLEAT_SCRATCH_BYTES", limits.scratch_bytes, 1, std::int64_t{1} << 40);
    limits.heap_bytes = ir::aligned(limits.heap_bytes, 16);
    return limits;
}

} // namespace cleat::frontend
