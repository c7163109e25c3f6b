// Identifiers for the output: the user's own, changed only where OpenCL C forbids them.
#pragma once

#include <string>
#include <string_view>
#include <unordered_map>
#include <unordered_set>

namespace cleat::emit {

/// Whether OpenCL C, or a known driver, has a keyword, type, function or macro of this name.
bool is_reserved(std::string_view name);

class namer {
public:
    /// Names that `outer` has given out are avoided too.
    explicit namer(const namer* outer = nullptr) : outer_(outer) {}

    /// `wish` as a legal identifier that this namer has not given out, with a number only if
    /// needed.
    std::string claim(std::string_view wish);
    bool is_taken(const std::string& name) const {
        return taken_.contains(name) || (outer_ && outer_->is_taken(name));
    }

private:
    const namer* outer_;
    std::unordered_set<std::string> taken_;
    std::unordered_map<std::string, int> last_number_;
};

} // namespace cleat::emit
