#pragma once

#include <filesystem>
#include <vector>

#include "base/core/input_notes.hpp"

namespace tutti {

/// What lies below a folder, with links followed. Each list is in order of name.
struct FolderListing {
    std::vector<std::filesystem::path> files;
    /// Files that tutti wrote in the folders within it. They are no inputs unless they are named.
    std::vector<std::filesystem::path> results;
    std::vector<std::filesystem::path> hidden;
    std::vector<std::filesystem::path> unreadable;  ///< broken links, pipes and closed folders

    /// Tells of all but `files`.
    void note_omissions(const std::filesystem::path& folder, InputNotes& notes) const;
};

/// A path that is no folder stands for itself.
FolderListing list_folder(const std::filesystem::path& path);

/// The same for papers, which tutti's results never are, not even in the folder that is named.
FolderListing list_paper_folder(const std::filesystem::path& path);

}  // namespace tutti
