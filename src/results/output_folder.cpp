#include "tutti/results/output_folder.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <memory>
#include <system_error>

#include "tutti/core/error.hpp"
#include "tutti/results/hdf5_image.hpp"

namespace tutti {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void fail_to_write(const fs::path& path) {
    throw std::system_error(errno, std::generic_category(),
                            fmt::format("could not write {}", path.string()));
}

/// A temporary folder inside the output folder, from where files can be renamed into place.
class Staging {
public:
    explicit Staging(fs::path destination) : destination_(std::move(destination)) {
        auto pattern = (destination_ / ".unfinished-XXXXXX").string();
        if (mkdtemp(pattern.data()) == nullptr) fail_to_write(destination_);
        path_ = pattern;
    }
    Staging(const Staging&) = delete;
    Staging& operator=(const Staging&) = delete;
    ~Staging() {
        std::error_code ignored;
        fs::remove_all(path_, ignored);
    }

    void write(const OutputFile& file) {
        const std::unique_ptr<FILE, decltype(&std::fclose)> stream(
            std::fopen((path_ / file.name).c_str(), "wb"), std::fclose);
        const auto check = [&](bool done) {
            if (!done) fail_to_write(destination_ / file.name);
        };
        check(stream != nullptr);
        file.write([&](std::string_view bytes) {
            check(std::fwrite(bytes.data(), 1, bytes.size(), stream.get()) == bytes.size());
        });
        check(std::fflush(stream.get()) == 0 && fsync(fileno(stream.get())) == 0);
        names_.push_back(file.name);
    }

    void publish() const {
        for (const auto& name : names_) fs::rename(path_ / name, destination_ / name);
    }

private:
    fs::path destination_;
    fs::path path_;
    std::vector<std::string> names_;
};

}  // namespace

OutputFolder::OutputFolder(fs::path path) : path_(std::move(path)) {
    std::error_code error;
    fs::create_directories(path_, error);
    if (!error && access(path_.c_str(), W_OK | X_OK) != 0)
        error.assign(errno, std::generic_category());
    if (error) {
        throw InputError({path_.string()},
                         fmt::format("cannot be the output folder ({}); choose another with -o",
                                     error.message()));
    }
}

fs::path OutputFolder::path_for(const std::string& name, const Provenance& provenance) const {
    auto path = path_ / name;
    if (fs::is_directory(path)) {
        throw InputError({path.string()}, "is a folder, where a result must go; move it away");
    }
    for (const auto& input : provenance.inputs) {
        std::error_code absent;
        if (fs::equivalent(path, input.path, absent)) {
            throw InputError({input.path},
                             "is an input, and a result would overwrite it; write it elsewhere");
        }
    }
    return path;
}

void OutputFolder::save(const std::vector<OutputFile>& files, const Provenance& provenance) const {
    for (const auto& file : files) path_for(file.name, provenance);
    Staging staging(path_);
    for (const auto& file : files) staging.write(file);
    staging.publish();
}

void OutputFolder::save(const Results& results, std::vector<OutputFile> files) const {
    for (const auto& table : results.tables) {
        files.push_back({table.name + ".tsv", [&](const auto& sink) { write_tsv(table, sink); }});
    }
    files.push_back({"results.h5", [&](const auto& sink) { sink(hdf5_image(results)); }});
    save(files, results.provenance);
}

}  // namespace tutti
