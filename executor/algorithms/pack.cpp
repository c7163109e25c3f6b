// cleat_pack OUTPUT FILE...: writes the definition of packed_files(). Instances of one template
// differ little, so the files shrink to a twentieth.
#include "os/files.hpp"

#include <zlib.h>

#include <iostream>
#include <sstream>
#include <vector>

namespace {

std::vector<Bytef> compressed(const std::filesystem::path& file) {
    const std::string text = cleat::os::read_file(file);
    uLongf size = compressBound(text.size());
    std::vector<Bytef> bytes(size);
    if (compress2(bytes.data(), &size, reinterpret_cast<const Bytef*>(text.data()), text.size(),
                  Z_BEST_COMPRESSION) != Z_OK)
        throw std::runtime_error("cannot compress " + file.native());
    bytes.resize(size);
    return bytes;
}

} // namespace

int main(int argc, char** argv) try {
    if (argc < 2) throw std::runtime_error("usage: cleat_pack OUTPUT FILE...");
    std::ostringstream out;
    out << "#include \"algorithms/packed_files.hpp\"\n\n"
           "std::span<const cleat::detail::packed_file> cleat::detail::packed_files() {\n";
    std::string table;
    for (int at = 2; at < argc; ++at) {
        const std::filesystem::path file = argv[at];
        out << "    static constexpr unsigned char file_" << at << "[] = {";
        for (const int byte : compressed(file)) out << byte << (byte % 32 == 0 ? ",\n" : ",");
        out << "};\n";
        table += "{\"" + file.filename().native() + "\", " + std::to_string(file_size(file)) +
                 ", file_" + std::to_string(at) + "},\n";
    }
    if (table.empty())
        out << "    return {};\n}\n";
    else
        out << "    static constexpr packed_file all[] = {" << table << "};\n    return all;\n}\n";
    cleat::os::write_file_atomically(argv[1], out.str());
    return 0;
} catch (const std::exception& failure) {
    std::cerr << "cleat_pack: error: " << failure.what() << '\n';
    return 1;
}
