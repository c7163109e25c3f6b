// Results go to standard output and messages to standard error. Only a terminal gets colour.
#pragma once

#include <atomic>
#include <string>
#include <thread>
#include <vector>

namespace cleat::cli {

/// Throws data_error if standard output cannot take it.
void print(std::string_view text);
void flush_output();

void print_message(std::string_view text);
void print_note(const std::string& text);
void print_error(std::string_view text);

bool messages_have_colour();
/// Bold, if standard output is a terminal.
std::string emphasized(const std::string& text);

using text_rows = std::vector<std::vector<std::string>>;

/// Rows of cells as lines, with the columns aligned.
std::string aligned(const text_rows& rows, std::string_view indent = "");

/// To three digits: "0.125", "12.5", "1250", "1.25e-07".
std::string rounded(double value);
/// "1.50 MiB".
std::string size_text(std::uint64_t bytes);

/// Once work has taken a second, a line on the terminal that says how far it is.
class progress {
public:
    progress(std::string label, std::int64_t steps);

    /// The steps that are done, and how much of the next one, from 0 to 1.
    std::atomic<std::int64_t> done = 0;
    std::atomic<double> part = 0;

private:
    std::jthread display_;
};

} // namespace cleat::cli
