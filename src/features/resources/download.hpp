#pragma once

#include <filesystem>
#include <string>

namespace tutti {

/// Saves what an HTTP or HTTPS address holds. The file appears only once it is whole.
void download(const std::string& url, const std::filesystem::path& path);

}  // namespace tutti
