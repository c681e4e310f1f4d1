#include "base/table/input_file.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <fstream>
#include <system_error>

#include "base/core/collections.hpp"
#include "base/core/text.hpp"
#include "base/table/archive.hpp"
#include "base/table/folder_listing.hpp"
#include "tutti/error.hpp"

namespace tutti {
namespace {

namespace fs = std::filesystem;

InputFile read_file(const fs::path& path) {
    InputFile file{path.string(), {}};
    std::error_code reported_on_reading;
    if (const auto size = fs::file_size(path, reported_on_reading); !reported_on_reading) {
        if (size > max_input_bytes) refuse_as_too_large(file.name);
        file.bytes.reserve(size);
    }
    read_stored(path, [&](std::string_view block) {
        file.bytes += block;
        if (file.bytes.size() > max_input_bytes) refuse_as_too_large(file.name);
    });
    return file;
}

}  // namespace

void refuse_as_too_large(const std::string& name) {
    throw InputError({name}, "holds more than 1 GiB, packed or unpacked; split it into parts");
}

Place place_of_byte(const std::string& name, std::string_view bytes, std::size_t offset) {
    return place_of_line(name, 1 + std::ranges::count(bytes.substr(0, offset), '\n'));
}

bool is_litter(const fs::path& path) {
    const auto name = path.filename().string();
    return name.starts_with('.') || name.starts_with("~$") ||
           is_one_of(name, {"__MACOSX", "Thumbs.db", "desktop.ini"});
}

std::vector<fs::path> list_files(const fs::path& path) {
    auto listing = list_folder(path);
    if (listing.files.empty()) {
        throw InputError({path.string()},
                         listing.results.empty()
                             ? "holds no files; check the path"
                             : "holds only folders of tutti's results; name the ones to read");
    }
    return std::move(listing.files);
}

void read_stored(const fs::path& path, const Sink& sink) {
    std::ifstream stream(path, std::ios::binary);
    std::array<char, 1U << 16U> block{};
    while (const auto size = stream.read(block.data(), block.size()).gcount()) {
        sink({block.data(), static_cast<std::size_t>(size)});
    }
    if (!stream.eof()) {
        throw InputError({path.string()}, fmt::format("cannot be read ({}); check the path",
                                                      std::generic_category().message(errno)));
    }
}

std::vector<InputFile> read_files(const fs::path& path) {
    return mapped(list_files(path), read_file);
}

std::vector<InputFile> unpack(const InputFile& file) {
    auto members = archive_members(file);
    const auto holds = [&](std::string_view name) {
        return std::ranges::find(members, name, &InputFile::name) != members.end();
    };
    if (holds("xl/workbook.xml")) {
        return {
            {file.name, is_zip(file.bytes) ? file.bytes : zip(members), file.encoding, file.notes}};
    }
    if (holds("META-INF/manifest.xml") || holds("[Content_Types].xml")) {
        throw InputError({file.name}, "is not an .xlsx workbook; save it as .xlsx or CSV");
    }

    std::erase_if(members, [](const InputFile& member) { return is_litter(member.name); });
    if (members.empty()) throw InputError({file.name}, "is empty; check the path");
    std::ranges::sort(members, {}, &InputFile::name);
    for (auto& member : members) {
        member.name = member.name.empty() ? file.name : file.name + '/' + member.name;
        member.encoding = file.encoding;
        member.notes = file.notes;
    }
    return members;
}

fs::path unpacked_name(const fs::path& path) {
    return is_one_of(path.extension().string(), {".gz", ".xz", ".bz2"}) ? path.stem()
                                                                        : path.filename();
}

bool is_packed(const fs::path& path) {
    return unpacked_name(path) != path.filename() || format_ending(path) == ".zip";
}

std::string format_ending(const std::string& name) {
    return lower_case(unpacked_name(name).extension().string());
}

}  // namespace tutti
