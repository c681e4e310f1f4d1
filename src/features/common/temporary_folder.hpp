#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "tutti/error.hpp"

namespace tutti {

/// A private folder that is removed with its owner.
class TemporaryFolder {
public:
    TemporaryFolder();
    TemporaryFolder(const TemporaryFolder&) = delete;
    TemporaryFolder& operator=(const TemporaryFolder&) = delete;
    ~TemporaryFolder();

    const std::filesystem::path& path() const { return path_; }
    /// Returns the file's path. Folders in `name` are left out.
    std::string write(const std::string& name, std::string_view bytes) const;

    // These name the folder's files without the folder, which means nothing to the user.
    std::string hidden_in(std::string text) const;
    InputError hidden_in(const InputError& error) const;

private:
    std::filesystem::path path_;
};

}  // namespace tutti
