#include "frontend/diagnostics.hpp"

#include <clang/Basic/Diagnostic.h>

#include <set>

namespace cleat::frontend {

void report(clang::DiagnosticsEngine& diagnostics, const std::vector<ir::problem>& problems) {
    const auto say = [&](clang::DiagnosticsEngine::Level level, const ir::location& where,
                         const std::string& text) {
        diagnostics.Report(clang::SourceLocation::getFromRawEncoding(where ? where->token : 0),
                           diagnostics.getCustomDiagID(level, "%0"))
            << text;
    };
    const auto note = [&](const ir::location& where, const std::string& text) {
        say(clang::DiagnosticsEngine::Note, where, text);
    };

    std::set<std::tuple<std::string_view, int, std::string>> reported;
    for (const ir::problem& problem : problems) {
        const ir::location users = ir::users_part(problem.where);
        // One line that reaches into a library can meet dozens of refusals there. The first will
        // do.
        const bool is_in_library = users != problem.where;
        if (users &&
            !reported.emplace(users->file, users->line, is_in_library ? "" : problem.message)
                 .second)
            continue;

        say(clang::DiagnosticsEngine::Error, users, problem.message);
        if (is_in_library)
            note(problem.where, "reached in '" + std::string(problem.where->function) + "'");
        for (ir::location at = users; at && at->caller && !ir::users_part(at->caller)->in_library;
             at = at->caller)
            note(at->caller, "in '" + std::string(at->function) + "', called from '" +
                                 std::string(at->caller->function) + "' here");
        if (!problem.advice.empty()) note(nullptr, problem.advice);
    }
}

} // namespace cleat::frontend
