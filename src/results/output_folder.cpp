#include "tutti/results/output_folder.hpp"

#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <chrono>
#include <set>
#include <system_error>
#include <thread>
#include <utility>

#include "tutti/core/error.hpp"
#include "tutti/results/hdf5_image.hpp"

namespace tutti {
namespace {

namespace fs = std::filesystem;
using namespace std::chrono_literals;

constexpr std::string_view staging_prefix = ".unfinished-";

/// A folder that is removed with its owner.
struct Temporary {
    fs::path path;

    explicit Temporary(fs::path made) : path(std::move(made)) {}
    Temporary(const Temporary&) = delete;
    Temporary& operator=(const Temporary&) = delete;
    ~Temporary() {
        std::error_code harmless;
        fs::remove_all(path, harmless);
    }
};

/// Waits for the sole right to rename files into a folder. Making a folder is atomic even where
/// file locks are missing. Renaming takes moments, so a claim that stands unchanged for seconds was
/// left by a job that was killed.
fs::path claim(const fs::path& folder) {
    auto path = folder / ".publishing";
    std::error_code vanished;
    fs::file_time_type seen;
    for (auto since = std::chrono::steady_clock::now(); mkdir(path.c_str(), 0777) != 0;
         std::this_thread::sleep_for(10ms)) {
        if (errno != EEXIST) {
            throw std::system_error(errno, std::generic_category(),
                                    "could not write in " + folder.string());
        }
        const auto now = std::chrono::steady_clock::now();
        if (const auto made = fs::last_write_time(path, vanished);
            std::exchange(seen, made) != made) {
            since = now;
        }
        if (now - since > 10s) fs::remove(path, vanished);
    }
    return path;
}

/// What a job that was killed while writing has left, once no live job can still be at it.
void remove_abandoned(const fs::path& folder) {
    std::error_code harmless;
    for (const auto& entry : fs::directory_iterator(folder, harmless)) {
        if (entry.path().filename().string().starts_with(staging_prefix) &&
            fs::file_time_type::clock::now() - entry.last_write_time(harmless) > 24h && !harmless) {
            fs::remove_all(entry, harmless);
        }
    }
}

void check_all_writable(const std::vector<fs::path>& paths, const Provenance& provenance) {
    std::set<std::pair<dev_t, ino_t>> replaced;
    struct stat status {};
    for (const auto& path : paths) {
        if (stat(path.c_str(), &status) != 0) continue;
        if (S_ISDIR(status.st_mode)) {
            throw InputError({path.string()}, "is a folder, where a result must go; move it away");
        }
        replaced.emplace(status.st_dev, status.st_ino);
    }
    for (const auto& input : provenance.inputs) {
        if (stat(input.path.c_str(), &status) == 0 &&
            replaced.contains({status.st_dev, status.st_ino})) {
            throw InputError({input.path},
                             "is an input, and a result would overwrite it; write it elsewhere");
        }
    }
}

}  // namespace

OutputFolder::OutputFolder(fs::path path) : path_(std::move(path)) {
    std::error_code error;
    fs::create_directories(path_, error);
    if (!error && access(path_.c_str(), W_OK | X_OK) != 0) {
        error.assign(errno, std::generic_category());
    }
    if (error) {
        throw InputError({path_.string()},
                         fmt::format("cannot be the output folder ({}); choose another with -o",
                                     error.message()));
    }
}

void check_writable(const fs::path& path, const Provenance& provenance) {
    check_all_writable({path}, provenance);
}

void OutputFolder::save(const std::vector<OutputFile>& files, const Provenance& provenance) const {
    check_all_writable(mapped(files, [&](const OutputFile& file) { return path_ / file.name; }),
                       provenance);
    remove_abandoned(path_);
    const Temporary staging(path_ / fmt::format("{}{}", staging_prefix, unique_name()));
    fs::create_directory(staging.path);
    for (const auto& file : files) {
        if (file.write) write_durably(staging.path / file.name, file.write);
    }

    const Temporary turn(claim(path_));
    for (const auto& file : files) {
        if (file.write) {
            fs::rename(staging.path / file.name, path_ / file.name);
        } else {
            fs::remove(path_ / file.name);
        }
    }
}

std::vector<OutputFile> files_of(const Results& results) {
    std::vector<OutputFile> files;
    for (const auto& table : results.tables) {
        if (!table.has_plain_file) continue;
        files.push_back(
            {table.name + ".tsv", [&table](const Sink& sink) { write_tsv(table, sink); }});
    }
    files.push_back({"results.h5", [&results](const Sink& sink) { sink(hdf5_image(results)); }});
    return files;
}

}  // namespace tutti
