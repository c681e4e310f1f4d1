#include "output/output_folder.hpp"

#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <chrono>
#include <set>
#include <system_error>
#include <thread>
#include <utility>

#include "output/hdf5_image.hpp"
#include "output/written_files.hpp"
#include "tutti/error.hpp"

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

/// The files that stand in a folder, and whose they are.
class Contents {
public:
    enum class Owner : std::uint8_t { nobody, tutti, changed_since, someone_else };

    WrittenFiles written;

    Contents(fs::path folder, const Provenance& provenance)
        : written(WrittenFiles::in(folder)), folder_(std::move(folder)), provenance_(provenance) {}

    Owner owner_of(const std::string& name) const {
        const auto path = folder_ / name;
        if (!fs::exists(fs::symlink_status(path))) return Owner::nobody;
        const auto entry = written.entries.find(name);
        if (entry == written.entries.end() || fs::is_symlink(path)) return Owner::someone_else;
        const auto& checksums = entry->second.checksums;
        // An emptied file holds nobody's work.
        if (fs::is_regular_file(path) && (checksums.empty() || fs::is_empty(path))) {
            return Owner::tutti;
        }
        return std::ranges::count(checksums, checksum_of(path)) > 0 ? Owner::tutti
                                                                    : Owner::changed_since;
    }

    bool is_input(const std::string& name) {
        struct stat status {};
        if (stat((folder_ / name).c_str(), &status) != 0) return false;
        const std::pair file{status.st_dev, status.st_ino};
        if (inputs_.empty()) {
            for (const auto& input : provenance_.inputs) {
                if (stat(input.path.c_str(), &status) == 0) {
                    inputs_.emplace(status.st_dev, status.st_ino);
                }
            }
        }
        return inputs_.contains(file);
    }

    /// Throws unless the command may write this file. Returns whose it is now.
    Owner check(const std::string& name, Replacing replacing) {
        const Place place{(folder_ / name).string()};
        if (fs::is_directory(folder_ / name)) {
            throw InputError(place, "is a folder, where a result must go; move it away");
        }
        if (is_input(name)) {
            throw InputError(place,
                             "is an input, and a result would overwrite it; write it elsewhere");
        }
        const auto owner = owner_of(name);
        if (owner == Owner::nobody || replacing.is_forced) return owner;
        if (owner == Owner::someone_else) {
            throw InputError(place,
                             "was not written by tutti, and a result would replace it; move it, "
                             "choose another folder with -o, or give --force");
        }
        if (const auto& command = written.entries.at(name).command;
            command != provenance_.command) {
            throw InputError(place,
                             fmt::format("is a result of '{}', and '{}' would replace it; choose "
                                         "another folder with -o, or give --force",
                                         command, provenance_.command));
        }
        if (owner == Owner::changed_since && !replacing.sets_aside) {
            throw InputError(place,
                             "has been changed since tutti wrote it, and a result would replace "
                             "it; move it, choose another folder with -o, or give --force");
        }
        return owner;
    }

    void remove_if_ours(const std::string& name) {
        if (owner_of(name) == Owner::tutti && !is_input(name)) fs::remove(folder_ / name);
    }

private:
    fs::path folder_;
    const Provenance& provenance_;
    std::set<std::pair<dev_t, ino_t>> inputs_;
};

std::vector<std::string> names_matching(const fs::path& folder,
                                        const std::vector<std::string>& patterns) {
    std::vector<std::string> names;
    for (const auto& pattern : patterns) {
        if (!pattern.starts_with('*')) {
            names.push_back(pattern);
            continue;
        }
        for (const auto& entry : fs::directory_iterator(folder)) {
            const auto name = entry.path().filename().string();
            if (name.ends_with(pattern.substr(1))) names.push_back(name);
        }
    }
    return names;
}

/// Returns what to tell the user.
std::string set_aside(const fs::path& path) {
    const auto place = path.parent_path() / (".changed-" + unique_name()) / path.filename();
    fs::create_directory(place.parent_path());
    fs::rename(path, place);
    return fmt::format("{} had been changed since tutti wrote it; that version is now {}",
                       path.string(), place.string());
}

}  // namespace

void make_writable_folder(const fs::path& path) {
    std::error_code error;
    fs::create_directories(path, error);
    if (!error && access(path.c_str(), W_OK | X_OK) != 0) {
        error.assign(errno, std::generic_category());
    }
    if (error) {
        throw InputError({path.string()},
                         fmt::format("cannot be the output folder ({}); choose another with -o",
                                     error.message()));
    }
}

OutputFolder::OutputFolder(fs::path path, Provenance provenance, Replacing replacing)
    : path_(std::move(path)), provenance_(std::move(provenance)), replacing_(replacing) {}

void OutputFolder::check(const std::vector<std::string>& patterns) const {
    if (!fs::is_directory(path_)) return;
    const auto check_all = [&] {
        Contents contents(path_, provenance_);
        for (const auto& name : names_matching(path_, patterns)) contents.check(name, replacing_);
    };
    try {
        check_all();
    } catch (const InputError&) {
        // Another job may have been renaming its files just then.
        const Temporary turn(claim(path_));
        check_all();
    }
}

OutputFolder::Saved OutputFolder::save(const std::vector<OutputFile>& files) const {
    make_writable_folder(path_);
    remove_abandoned(path_);
    const Temporary staging(path_ / fmt::format("{}{}", staging_prefix, unique_name()));
    fs::create_directory(staging.path);
    Saved saved;
    for (const auto& file : files) {
        saved.checksums[file.name] = write_with_checksum(staging.path / file.name, file);
    }

    const Temporary turn(claim(path_));
    Contents contents(path_, provenance_);
    auto& entries = contents.written.entries;
    std::erase_if(entries, [&](const auto& entry) { return !fs::exists(path_ / entry.first); });
    const auto results = entries.find("results.h5");
    const auto earlier = results == entries.end() ? provenance_.command : results->second.command;
    std::vector<std::string> left_over;
    for (const auto& [name, entry] : entries) {
        if (!replacing_.keeps_earlier && !saved.checksums.contains(name) &&
            entry.command == earlier) {
            left_over.push_back(name);
        }
    }

    // The record goes first and keeps the present contents too, so that a kill disowns nothing.
    std::vector<std::string> changed;
    for (const auto& [name, checksum] : saved.checksums) {
        // Replacing a file by its like loses nothing, whoever wrote it.
        const auto present = checksum_of(path_ / name);
        const bool is_same = present == checksum && !contents.is_input(name);
        if (!is_same && contents.check(name, replacing_) == Contents::Owner::changed_since &&
            !replacing_.is_forced) {
            changed.push_back(name);
        }
        auto& entry = entries[name] = {provenance_.command, {checksum}};
        if (present && !is_same) entry.checksums.insert(entry.checksums.begin(), *present);
    }
    for (const auto& name : changed) saved.warnings.push_back(set_aside(path_ / name));
    for (const auto& name : left_over) contents.remove_if_ours(name);
    for (const auto& name : left_over) {
        if (!contents.is_input(name)) entries.erase(name);
    }
    write_durably(staging.path / WrittenFiles::file_name,
                  [&](const Sink& sink) { sink(contents.written.text()); });
    fs::rename(staging.path / WrittenFiles::file_name, path_ / WrittenFiles::file_name);
    for (const auto& file : files) fs::rename(staging.path / file.name, path_ / file.name);
    return saved;
}

std::optional<std::string> command_of_results(const fs::path& folder) {
    const auto written = WrittenFiles::in(folder);
    const auto entry = written.entries.find("results.h5");
    if (entry == written.entries.end() || !fs::exists(folder / "results.h5")) return std::nullopt;
    return entry->second.command;
}

void remove_results(const fs::path& folder) {
    const Provenance no_inputs;
    Contents contents(folder, no_inputs);
    bool is_cleared = true;
    for (const auto& entry : contents.written.entries) {
        contents.remove_if_ours(entry.first);
        is_cleared = is_cleared && !fs::exists(folder / entry.first);
    }
    if (is_cleared) fs::remove(folder / WrittenFiles::file_name);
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
