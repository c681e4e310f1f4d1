#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "tutti/results/results.hpp"

namespace tutti {

/// Where a command's results go. Nothing in it changes until all new files are safely on disk.
class OutputFolder {
public:
    /// Fails at once if the folder cannot be written, before any work is spent.
    explicit OutputFolder(std::filesystem::path path);

    /// The path that a file of this name gets, unless that would overwrite an input or a folder.
    std::filesystem::path path_for(const std::string& name, const Provenance& provenance) const;

    void save(const std::vector<OutputFile>& files, const Provenance& provenance) const;

    /// Writes `files`, a TSV file for each table, and results.h5.
    void save(const Results& results, std::vector<OutputFile> files = {}) const;

private:
    std::filesystem::path path_;
};

}  // namespace tutti
