#include "module/cache.hpp"
#include "support.hpp"

#include <sys/resource.h>
#include <unistd.h>

#include <csignal>

using namespace cleat;
using namespace cleat::detail;
namespace fs = std::filesystem;

namespace {

std::vector<fs::path> files_in(const fs::path& folder) {
    std::vector<fs::path> files;
    for (const fs::directory_entry& item : fs::recursive_directory_iterator(folder))
        if (item.is_regular_file()) files.push_back(item);
    return files;
}

/// Runs a kernel in a new executor, and says whether it had to be built from source.
bool needs_source_build() {
    const executor ex;
    std::vector<float> y{1};
    ex.load(test::data("version_1.json")).run("saxpy", 2, std::vector<float>{3}, y);
    CHECK(y[0] == 7);
    return statistics_of(ex).source_builds != 0;
}

} // namespace

TEST_SUITE_BEGIN("cache");

TEST_CASE_FIXTURE(test::fresh_cache, "entries are private, and damage reads as absence") {
    const std::string key = cache_key({"a", "b"});
    CHECK(key != cache_key({"ab"}));
    const std::vector<std::string> parts{"", std::string("1\n\0", 3)};
    REQUIRE(cache_write("things", key, {parts[0], parts[1]}));
    CHECK(cache_read("things", key) == parts);

    const fs::path file = files_in(path).at(0);
    for (const fs::path& each : {path, file.parent_path(), file})
        CHECK((fs::status(each).permissions() & ~fs::perms::owner_all) == fs::perms::none);

    const std::string whole = os::read_file(file);
    for (std::size_t at = 0; at < whole.size(); ++at) {
        os::write_file_atomically(file, whole.substr(0, at));
        CHECK_FALSE(cache_read("things", key));
        os::write_file_atomically(file, std::string(whole).replace(at, 1, "?"));
        CHECK_FALSE(cache_read("things", key));
    }
}

TEST_CASE_FIXTURE(test::fresh_cache, "the cap removes what was unused for longest, and only ours") {
    const test::scoped_variable cap("CLEAT_CACHE_SIZE", "3K");
    const std::string kilobyte(900, 'x');
    const auto write = [&](const char* name) {
        return cache_write("things", cache_key({name}), {kilobyte});
    };
    const auto has = [&](const char* name) {
        return cache_read("things", cache_key({name})).has_value();
    };
    write("a");
    write("b");
    for (const fs::path& file : files_in(path))
        fs::last_write_time(file, fs::last_write_time(file) - std::chrono::hours(1));
    os::write_file_atomically(path / "things" / "notes.txt", std::string(9000, 'x'));
    CHECK(has("a"));
    write("c");
    write("d");
    CHECK((has("a") && !has("b") && has("c") && has("d")));
    CHECK_FALSE(cache_write("things", cache_key({"large"}), {std::string(4000, 'x')}));
    CHECK(cache_usage().at(0).entries == 3);
    clear_cache();
    CHECK(files_in(path) == std::vector{path / "things" / "notes.txt"});
}

TEST_CASE_FIXTURE(test::fresh_cache, "a binary is reused, and rebuilt when it is damaged") {
    CHECK(needs_source_build());
    CHECK_FALSE(needs_source_build());

    const fs::path file = files_in(path).at(0);
    fs::resize_file(file, fs::file_size(file) / 2);
    CHECK(needs_source_build());
    CHECK_FALSE(needs_source_build());
}

TEST_CASE_FIXTURE(test::fresh_cache, "a whole entry that the driver rejects is rebuilt") {
    if (test::skipped_on_old_rusticl("aborts on a binary that it did not make")) return;
    CHECK(needs_source_build());
    REQUIRE(cache_write("binaries", files_in(path).at(0).stem(), {std::string(200, 'x')}));
    CHECK(needs_source_build());
    CHECK_FALSE(needs_source_build());
}

TEST_CASE("every key depends on cleat's version") {
    const std::string current(version());
    CHECK(cache_key({"a"}) ==
          metadata::digest(std::to_string(current.size()) + "\n" + current + "1\na"));
}

TEST_CASE_FIXTURE(test::fresh_cache, "a full disk keeps the old entry, and leaves no part behind") {
    const std::string key = cache_key({"a"});
    REQUIRE(cache_write("things", key, {"old"}));
    rlimit usual{};
    ::getrlimit(RLIMIT_FSIZE, &usual);
    const rlimit full{100, usual.rlim_max};
    const auto handler = std::signal(SIGXFSZ, SIG_IGN);
    ::setrlimit(RLIMIT_FSIZE, &full);
    const bool stored = cache_write("things", key, {std::string(1000, 'x')});
    ::setrlimit(RLIMIT_FSIZE, &usual);
    std::signal(SIGXFSZ, handler);
    CHECK_FALSE(stored);
    CHECK(cache_read("things", key) == std::vector<std::string>{"old"});
    CHECK(files_in(path).size() == 1);
}

TEST_CASE("as a user" * doctest::skip()) {
    // Permissions mean nothing to root.
    constexpr uid_t nobody = 65534;
    const bool is_root = ::geteuid() == 0 && ::seteuid(nobody) == 0;
    const test::scoped_variable open_to_all("TMPDIR", "/tmp");
    const test::fresh_cache cache;
    const std::string key = cache_key({"a"});
    REQUIRE(cache_write("things", key, {"old"}));
    fs::permissions(cache.path / "things", fs::perms::owner_write, fs::perm_options::remove);
    if (::geteuid() != 0) CHECK_FALSE(cache_write("things", key, {"new"}));
    CHECK(cache_read("things", key));
    fs::permissions(cache.path / "things", fs::perms::owner_all);
    if (is_root && ::seteuid(0) == 0) CHECK_FALSE(cache_read("things", key));
}

TEST_CASE("a read-only cache is still read, and another user's is not") {
    const os::process_result result = test::run_alone("as a user");
    INFO(result.output);
    CHECK(result.succeeded());
}

TEST_CASE("a cache that cannot be written costs only time") {
    const os::temporary_directory folder;
    os::write_file_atomically(folder.path() / "file", "");
    const test::scoped_variable blocked("CLEAT_CACHE_DIR", folder.path() / "file" / "cache");
    CHECK(needs_source_build());
    CHECK(needs_source_build());
}

TEST_SUITE_END();
