#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "output/results.hpp"

namespace tutti {

/// What a command may do to the files that are in its folder already.
struct Replacing {
    /// Whether it may replace anyone's files, and another command's results.
    bool is_forced = false;
    /// Whether its files join those that the same command wrote before, in place of replacing all.
    bool keeps_earlier = false;
    /// Whether a result that has changed since it was written is moved aside, in place of refused.
    bool sets_aside = false;
};

/// Where a command's results go. It replaces and removes only what tutti has written there and
/// nobody has changed since. Nothing in it changes until all new files are safely on disk, and two
/// jobs never mix theirs.
class OutputFolder {
public:
    /// The inputs of `provenance` are never replaced.
    OutputFolder(std::filesystem::path path, Provenance provenance, Replacing replacing);

    /// Throws if files with these names could not be saved. A `*` may stand for the start of one.
    void check(const std::vector<std::string>& patterns) const;

    struct Saved {
        std::map<std::string, std::string> checksums;  ///< by name
        std::vector<std::string> warnings;
    };

    /// The files appear in their order.
    Saved save(const std::vector<OutputFile>& files) const;

private:
    std::filesystem::path path_;
    Provenance provenance_;
    Replacing replacing_;
};

/// Creates the folder, and throws unless it can be written.
void make_writable_folder(const std::filesystem::path& path);

/// The command whose results.h5 stands in the folder.
std::optional<std::string> command_of_results(const std::filesystem::path& folder);

/// Removes what tutti has written in a folder.
void remove_results(const std::filesystem::path& folder);

/// A TSV file for each table, and results.h5. They refer to `results`.
std::vector<OutputFile> files_of(const Results& results);

}  // namespace tutti
