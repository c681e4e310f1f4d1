#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <string_view>

namespace tutti {

using Sink = std::function<void(std::string_view)>;

/// Writes a file and waits until it is on disk. A full disk is a `std::system_error`.
void write_durably(const std::filesystem::path& path,
                   const std::function<void(const Sink&)>& write);

/// A name that no other process, on any host, is using.
std::string unique_name();

}  // namespace tutti
