#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <vector>

#include "output/results.hpp"

namespace tutti {

/// Parsed inputs that the points of a scan share.
struct InputCache {
    struct Entry {
        std::shared_ptr<const void> value;
        std::vector<Provenance::Input> files;
        std::vector<std::string> notes;
    };

    std::mutex mutex;
    std::map<std::string, Entry> entries;
};

/// Reads one command's files, and notes each in its provenance.
class Inputs {
public:
    Provenance provenance;
    std::string encoding;
    /// These become the plan's warnings.
    std::shared_ptr<InputNotes> notes = std::make_shared<InputNotes>();

    Inputs(InputCache& cache, Provenance options, std::string code_page)
        : provenance(std::move(options)), encoding(std::move(code_page)), cache_(cache) {}

    /// The unpacked files that a path stands for.
    std::vector<InputFile> all(const std::string& role, const std::string& path);
    /// The same, for a path that must stand for one file.
    InputFile one(const std::string& role, const std::string& path);

    /// The files that a path stands for, left on disk: they may be too large for memory, and are
    /// read by whichever rank works on them.
    std::vector<std::filesystem::path> bulk(const std::string& role, const std::string& path);

    /// What `load` gives, which is called only once for each key.
    template <class T>
    std::shared_ptr<const T> shared(const std::string& key,
                                    const std::function<std::shared_ptr<const T>()>& load) {
        return std::static_pointer_cast<const T>(untyped(key, load));
    }

private:
    std::shared_ptr<const void> untyped(const std::string& key,
                                        const std::function<std::shared_ptr<const void>()>& load);

    InputCache& cache_;
};

}  // namespace tutti
