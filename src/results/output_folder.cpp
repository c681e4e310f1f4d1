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
        const auto size = file.bytes.size();
        if (!stream || std::fwrite(file.bytes.data(), 1, size, stream.get()) != size ||
            std::fflush(stream.get()) != 0 || fsync(fileno(stream.get())) != 0) {
            fail_to_write(destination_ / file.name);
        }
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
    if (!error && access(path_.c_str(), W_OK | X_OK) != 0) error.assign(errno, std::generic_category());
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
            throw InputError({input.path}, "is an input, and a result would overwrite it; choose "
                                           "another folder with -o");
        }
    }
    return path;
}

void OutputFolder::save(const Results& results, const std::vector<OutputFile>& files) const {
    Staging staging(path_);
    const auto stage = [&](const OutputFile& file) {
        path_for(file.name, results.provenance);
        staging.write(file);
    };
    for (const auto& file : files) stage(file);
    for (const auto& table : results.tables) stage({table.name + ".tsv", as_tsv(table)});
    stage({"results.h5", hdf5_image(results)});
    staging.publish();
}

}  // namespace tutti
