#include "cli/user/console.hpp"

#include "cli/data/text.hpp"
#include "os/console.hpp"
#include "os/process.hpp"

#include <cmath>
#include <condition_variable>
#include <cstring>

namespace cleat::cli {
namespace {

std::string styled(std::FILE* stream, const char* code, const std::string& text) {
    if (!os::is_terminal(stream) || !os::environment("NO_COLOR").empty()) return text;
    return "\x1B[" + std::string(code) + "m" + text + "\x1B[0m";
}

[[noreturn]] void refuse_output() {
    throw data_error(std::string("cannot write to standard output: ") + std::strerror(errno));
}

} // namespace

void print(std::string_view text) {
    if (!text.empty() && std::fwrite(text.data(), text.size(), 1, stdout) != 1) refuse_output();
}

void flush_output() {
    // What kernels print has been flushed already, and a failure then left only this mark.
    if (std::fflush(stdout) != 0 || std::ferror(stdout)) refuse_output();
}

void print_message(std::string_view text) {
    if (text.empty()) return;
    std::fflush(stdout);
    std::fwrite(text.data(), 1, text.size(), stderr);
    if (!text.ends_with('\n')) std::fputc('\n', stderr);
}

void print_note(const std::string& text) {
    print_message("cleat: " + styled(stderr, "1;36", "note: ") + text);
}

void print_error(std::string_view text) {
    print_message("cleat: " + styled(stderr, "1;31", "error: ") + std::string(text));
}

bool messages_have_colour() { return !styled(stderr, "1", "").empty(); }

std::string emphasized(const std::string& text) { return styled(stdout, "1", text); }

std::string aligned(const text_rows& rows, std::string_view indent) {
    std::vector<std::size_t> widths;
    for (const auto& row : rows) {
        widths.resize(std::max(widths.size(), row.size()));
        for (std::size_t k = 0; k + 1 < row.size(); ++k)
            widths[k] = std::max(widths[k], row[k].size());
    }
    std::string text;
    for (const auto& row : rows) {
        text += indent;
        for (std::size_t k = 0; k < row.size(); ++k) {
            text += row[k];
            if (k + 1 < row.size()) text.append(widths[k] - row[k].size() + 2, ' ');
        }
        text.erase(text.find_last_not_of(' ') + 1) += '\n';
    }
    return text;
}

std::string rounded(double value) {
    char text[32];
    const bool whole = std::abs(value) >= 999.5 && std::abs(value) < 1e9;
    std::snprintf(text, sizeof text, whole ? "%.0f" : "%.3g", value);
    return text;
}

std::string size_text(std::uint64_t bytes) {
    constexpr const char* units[] = {" B", " KiB", " MiB", " GiB", " TiB", " PiB", " EiB"};
    const int unit = bytes == 0 ? 0 : std::ilogb(static_cast<double>(bytes)) / 10;
    return rounded(std::ldexp(static_cast<double>(bytes), -10 * unit)) + units[unit];
}

progress::progress(std::string label, std::int64_t steps) {
    if (!os::is_terminal(stderr)) return;
    display_ = std::jthread([this, label = std::move(label), steps](const std::stop_token& stop) {
        using namespace std::chrono_literals;
        std::mutex mutex;
        std::unique_lock lock(mutex);
        std::condition_variable_any timer;
        int seconds = 0;
        while (!timer.wait_for(lock, stop, 1s, [&] { return stop.stop_requested(); })) {
            std::string line = label + ": " + std::to_string(++seconds) + " s";
            if (const double so_far = double(done) + part; so_far > 0) {
                const double left = std::ceil((double(steps) - so_far) * seconds / so_far);
                line += steps > 1
                            ? ", step " + std::to_string(done) + " of " + std::to_string(steps)
                            : ", " + std::to_string(int(100 * so_far)) + "%";
                line += ", about " + rounded(left) + " s left";
            }
            std::fprintf(stderr, "\x1B[K%s\r", line.c_str());
        }
        if (seconds > 0) std::fputs("\x1B[K", stderr);
    });
}

} // namespace cleat::cli
