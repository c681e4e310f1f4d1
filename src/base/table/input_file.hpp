#pragma once

#include <cstddef>
#include <filesystem>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "base/core/durable_file.hpp"
#include "base/core/input_notes.hpp"
#include "tutti/error.hpp"

namespace tutti {

/// The most that one input may hold, before and after unpacking.
inline constexpr std::size_t max_input_bytes = std::size_t{1} << 30U;
[[noreturn]] void refuse_as_too_large(const std::string& name);

/// A file in memory, under the name that messages give it.
struct InputFile {
    std::string name;
    std::string bytes;
    std::string encoding{};  ///< the code page that the user named for text that is not Unicode
    std::shared_ptr<InputNotes> notes{};

    /// Tells the user of a part that was not used, if anyone collects the notes.
    void note(const Place& place, std::string_view message) const {
        if (notes) notes->add(place, message);
    }
};

/// A workbook is one too.
inline bool is_zip(std::string_view bytes) {
    return bytes.starts_with("PK\x03\x04");
}

/// The line that holds one byte of a file.
Place place_of_byte(const std::string& name, std::string_view bytes, std::size_t offset);

/// What file managers and Excel leave beside the real files.
bool is_litter(const std::filesystem::path& path);

/// The file itself or, for a folder, all files below it in order of name. Litter, and folders
/// within it that hold our own results, are left out.
std::vector<std::filesystem::path> list_files(const std::filesystem::path& path);

/// Hands over a file's bytes as stored, block by block.
void read_stored(const std::filesystem::path& path, const Sink& sink);

/// The stored bytes of each file that `list_files` gives.
std::vector<InputFile> read_files(const std::filesystem::path& path);

/// Undoes compression and opens an archive into its members. A workbook stays one file.
std::vector<InputFile> unpack(const InputFile& file);

/// The bytes of a zip archive.
std::string zip(const std::vector<InputFile>& members);

/// "Events.CSV" for "data/Events.CSV.gz".
std::filesystem::path unpacked_name(const std::filesystem::path& path);

/// Whether a file is named as compressed, or as a zip archive.
bool is_packed(const std::filesystem::path& path);

/// The ending that tells a file's format, in lower case: ".csv" for "Events.CSV.gz".
std::string format_ending(const std::string& name);

}  // namespace tutti
