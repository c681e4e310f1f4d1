#include "base/parallel/store.hpp"

#include <fmt/core.h>
#include <link.h>
#include <xxhash.h>

#include <algorithm>
#include <array>
#include <fstream>
#include <span>
#include <sstream>
#include <system_error>

#include "base/core/durable_file.hpp"

// The linker puts this symbol at the header of the program or library that holds this code.
// NOLINTNEXTLINE(bugprone-reserved-identifier,readability-identifier-naming)
extern "C" [[gnu::visibility("hidden")]] const ElfW(Ehdr) __ehdr_start;

namespace tutti {
namespace {

namespace fs = std::filesystem;

/// The notes hold the hash of all the code, which the linker's --build-id has put there.
StoreKey hash_of_own_notes() {
    const auto* image = reinterpret_cast<const char*>(&__ehdr_start);
    const std::span segments(reinterpret_cast<const ElfW(Phdr)*>(image + __ehdr_start.e_phoff),
                             __ehdr_start.e_phnum);
    StoreKey key;
    for (const auto& segment : segments) {
        if (segment.p_type == PT_NOTE) {
            key = store_key({image + segment.p_offset, segment.p_filesz}, key);
        }
    }
    return key;
}

std::string first_line_for(std::string_view bytes) {
    return fmt::format("tutti store {} {}", build_id(), store_key(bytes).hex());
}

}  // namespace

std::string StoreKey::hex() const {
    return fmt::format("{:016x}{:016x}", high, low);
}

StoreKey store_key(std::string_view bytes, StoreKey context) {
    const auto hash = XXH3_128bits(bytes.data(), bytes.size());
    const std::array words{hash.high64, hash.low64, context.high, context.low};
    const auto mixed = XXH3_128bits(words.data(), sizeof words);
    return {mixed.high64, mixed.low64};
}

const std::string& build_id() {
    static const auto id = hash_of_own_notes().hex().substr(0, 12);
    return id;
}

std::optional<std::string> Store::get(const std::string& name) const {
    std::ifstream stream(folder_ / name, std::ios::binary);
    std::string first_line;
    if (!std::getline(stream, first_line)) return std::nullopt;
    std::ostringstream rest;
    rest << stream.rdbuf();
    auto bytes = std::move(rest).str();
    if (first_line != first_line_for(bytes)) return std::nullopt;
    return bytes;
}

void Store::put(const std::string& name, std::string_view bytes, Writing writing) const {
    const auto path = folder_ / name;
    const auto draft = path.parent_path() / ('.' + unique_name());
    const auto first_line = first_line_for(bytes) + '\n';
    fs::create_directories(path.parent_path());
    try {
        if (writing == Writing::quick) {
            std::ofstream(draft, std::ios::binary) << first_line << bytes;
        } else {
            write_durably(draft, [&](const Sink& sink) {
                sink(first_line);
                sink(bytes);
            });
        }
        fs::rename(draft, path);
    } catch (const std::system_error&) {
        std::error_code harmless;
        fs::remove(draft, harmless);
        throw;
    }
}

std::vector<std::string> Store::names() const {
    std::vector<std::string> found;
    std::error_code absent;
    for (const auto& entry : fs::directory_iterator(folder_, absent)) {
        if (auto name = entry.path().filename().string(); !name.starts_with('.')) {
            found.push_back(std::move(name));
        }
    }
    std::ranges::sort(found);
    return found;
}

}  // namespace tutti
