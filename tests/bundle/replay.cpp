// Runs the cleat commands that record.py wrote down, and compares their results with the host's.
//
// usage: replay CLEAT FOLDER
#include "os/files.hpp"
#include "os/process.hpp"

#include <nlohmann/json.hpp>
#include <png.h>

#include <bit>
#include <cmath>
#include <iostream>
#include <regex>

namespace {

namespace fs = std::filesystem;
using nlohmann::json;

/// The integers are the bits of doubles, which math functions may round differently.
bool are_close(const json& first, const json& second) {
    const auto a = std::bit_cast<double>(first.get<std::int64_t>());
    const auto b = std::bit_cast<double>(second.get<std::int64_t>());
    return std::isfinite(a - b) &&
           std::abs(a - b) <= std::max(1e-4 * std::max(std::abs(a), std::abs(b)), 1e-6);
}

/// Where `got` first lacks a value of `wanted`, or nothing.
std::string difference(const json& got, const json& wanted, bool holds_doubles) {
    const json values = got.flatten();
    const json wanted_values = wanted.flatten();
    for (const auto& [place, value] : wanted_values.items()) {
        const auto found = values.find(place);
        if (found == values.end()) return place + " is missing";
        if (*found != value && !(holds_doubles && are_close(*found, value)))
            return place + " is " + found->dump() + ", but " + value.dump() + " on the host";
    }
    return {};
}

std::vector<png_byte> read_picture(const fs::path& file) {
    png_image image{.version = PNG_IMAGE_VERSION};
    if (png_image_begin_read_from_file(&image, file.c_str()) != 0) {
        image.format = PNG_FORMAT_RGB;
        std::vector<png_byte> bytes(std::size_t{3} * image.width * image.height);
        if (png_image_finish_read(&image, nullptr, bytes.data(), 0, nullptr) != 0) return bytes;
    }
    throw std::runtime_error(file.string() + ": " + image.message);
}

/// A byte may be one off, where a rounding falls the other way.
std::string picture_difference(const fs::path& drawn, const json& check) {
    const std::vector<png_byte> got = read_picture(drawn);
    const std::vector<png_byte> wanted = read_picture(check.at("picture").get<std::string>());
    if (got.size() != wanted.size()) return "the picture has another size than the host's";
    double wrong = 0;
    for (std::size_t at = 0; at < got.size(); ++at) wrong += std::abs(got[at] - wanted[at]) > 1;
    const double share = wrong / static_cast<double>(got.size());
    return share <= check.at("chaotic_share").get<double>()
               ? ""
               : std::to_string(100 * share) + "% of the bytes differ from the host's";
}

/// True if the command gave what the host did, or the device lacks what it needs.
bool replay(const std::string& cleat, const json& recording) {
    const std::string name = recording.at("name");
    const cleat::os::temporary_directory scratch;
    const fs::path drawn = scratch.path() / "drawn.png";
    std::vector<std::string> command{cleat, "run"};
    for (const json& word : recording.at("arguments")) command.push_back(word);
    if (recording.contains("draws"))
        command.insert(command.end(),
                       {"-o", recording["draws"].get<std::string>() + "=" + drawn.string()});
    else
        command.emplace_back("--json");

    // Flushed, so that a command that never ends is the last line.
    std::cout << "running " << name << '\n' << std::flush;
    const cleat::os::process_result done = cleat::os::run_process(command);
    if (std::smatch lack; std::regex_search(done.errors, lack, std::regex("needs cl_\\w+"))) {
        std::cout << "SKIPPED " << name << ": it " << lack[0] << '\n';
        return true;
    }
    if (!done.succeeded()) {
        std::cout << "FAILED " << name << ": status " << done.exit_status << ", signal "
                  << done.signal << '\n'
                  << done.errors;
        return false;
    }
    const json results = recording.contains("draws") ? json() : json::parse(done.output);
    bool all_right = true;
    for (const json& check : recording.at("checks")) {
        const std::string fault =
            check.contains("picture")
                ? picture_difference(drawn, check)
                : difference(results.at(json::json_pointer(check.at("at"))), check.at("host"),
                             check.value("holds_doubles", false));
        if (fault.empty()) continue;
        std::cout << "FAILED " << check.value("name", name) << ": " << fault << '\n';
        all_right = false;
    }
    return all_right;
}

} // namespace

int main(int count, char** words) try {
    if (count != 3) throw std::runtime_error("usage: replay CLEAT FOLDER");
    const std::string cleat = fs::absolute(words[1]);
    fs::current_path(words[2]);
    bool all_right = true;
    for (const json& recording : json::parse(cleat::os::read_file("recordings.json")))
        all_right = replay(cleat, recording) && all_right;
    return all_right ? 0 : 1;
} catch (const std::exception& failure) {
    std::cerr << "replay: " << failure.what() << '\n';
    return 1;
}
