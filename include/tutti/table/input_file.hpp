#pragma once

#include <cstddef>
#include <filesystem>
#include <string>
#include <vector>

namespace tutti {

/// The most that one input may hold, before and after unpacking.
inline constexpr std::size_t max_input_bytes = std::size_t{1} << 30U;

/// A file in memory, under the name that messages give it.
struct InputFile {
    std::string name;
    std::string bytes;
};

/// The bytes of a file as stored; for a folder, those of each file in it, in order of name.
std::vector<InputFile> read_files(const std::filesystem::path& path);

/// Undoes compression and opens an archive into its members. A workbook stays one file.
std::vector<InputFile> unpack(const InputFile& file);

/// The bytes of a zip archive.
std::string zip(const std::vector<InputFile>& members);

/// The ending that tells a file's format, in lower case: ".csv" for "Events.CSV.gz".
std::string format_ending(const std::string& name);

}  // namespace tutti
