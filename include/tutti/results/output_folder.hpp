#pragma once

#include <filesystem>
#include <vector>

#include "tutti/results/results.hpp"

namespace tutti {

/// Where a command's results go. Nothing in it changes until all new files are safely on disk, and
/// two jobs never mix theirs.
class OutputFolder {
public:
    /// Fails at once if the folder cannot be written, before any work is spent.
    explicit OutputFolder(std::filesystem::path path);

    /// The files appear in their order. One with nothing to write it is removed.
    void save(const std::vector<OutputFile>& files, const Provenance& provenance) const;

private:
    std::filesystem::path path_;
};

/// Throws if a result written there would overwrite an input or a folder.
void check_writable(const std::filesystem::path& path, const Provenance& provenance);

/// A TSV file for each table, and results.h5. They refer to `results`.
std::vector<OutputFile> files_of(const Results& results);

}  // namespace tutti
