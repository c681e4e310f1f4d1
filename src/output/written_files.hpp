#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "base/table/output_file.hpp"

namespace tutti {

/// The record, kept in each output folder, of the files that tutti has written there.
struct WrittenFiles {
    static constexpr const char* file_name = ".tutti-files";

    struct Entry {
        std::string command;
        /// A file with any of these contents is still tutti's. The newest comes last. There are
        /// none for a folder from before such records were kept.
        std::vector<std::string> checksums{};
    };

    std::map<std::string, Entry> entries;

    /// For a folder that version 0.1.0 wrote, they follow from its results.h5.
    static WrittenFiles in(const std::filesystem::path& folder);
    std::string text() const;
};

/// Writes a file durably, and returns its checksum.
std::string write_with_checksum(const std::filesystem::path& path, const OutputFile& file);

/// Absent unless it is a regular file.
std::optional<std::string> checksum_of(const std::filesystem::path& path);

}  // namespace tutti
