#include "table/archive.hpp"

#include <archive.h>
#include <archive_entry.h>
#include <fmt/core.h>

#include <array>
#include <memory>
#include <stdexcept>

#include "tutti/core/error.hpp"

namespace tutti {
namespace {

using Handle = std::unique_ptr<archive, decltype(&archive_free)>;

Handle open_reader() {
    Handle reader(archive_read_new(), archive_free);
    archive_read_support_filter_gzip(reader.get());
    archive_read_support_filter_xz(reader.get());
    archive_read_support_filter_bzip2(reader.get());
    archive_read_support_format_zip(reader.get());
    archive_read_support_format_tar(reader.get());
    archive_read_support_format_empty(reader.get());
    archive_read_support_format_raw(reader.get());
    return reader;
}

la_ssize_t append_to_string(archive* /*writer*/, void* target, const void* data, size_t size) {
    static_cast<std::string*>(target)->append(static_cast<const char*>(data), size);
    return static_cast<la_ssize_t>(size);
}

}  // namespace

std::vector<InputFile> archive_members(const InputFile& file) {
    const auto reader = open_reader();
    const auto check = [&](auto status) {
        if (status >= 0 || status == ARCHIVE_WARN) return status;
        const char* reason = archive_error_string(reader.get());
        throw InputError({file.name}, fmt::format("is damaged ({}); copy or save it again",
                                                  reason != nullptr ? reason : "cut short"));
    };
    check(archive_read_open_memory(reader.get(), file.bytes.data(), file.bytes.size()));

    std::vector<InputFile> members;
    std::size_t total = 0;
    std::array<char, 1U << 16U> block{};
    archive_entry* entry = nullptr;
    while (check(archive_read_next_header(reader.get(), &entry)) != ARCHIVE_EOF) {
        if (archive_entry_filetype(entry) != AE_IFREG) continue;
        const char* name = archive_entry_pathname(entry);
        auto& member = members.emplace_back();
        if (archive_format(reader.get()) != ARCHIVE_FORMAT_RAW) {
            member.name = name != nullptr ? name : fmt::format("member {}", members.size());
        }
        while (const auto size = archive_read_data(reader.get(), block.data(), block.size())) {
            // A failed checksum comes as a mere warning.
            if (size < 0) check(ARCHIVE_FATAL);
            total += size;
            if (total > max_input_bytes) {
                throw InputError({file.name}, "unpacks to more than 1 GiB; split it into parts");
            }
            member.bytes.append(block.data(), size);
        }
    }
    return members;
}

std::string zip(const std::vector<InputFile>& members) {
    std::string bytes;
    const Handle writer(archive_write_new(), archive_free);
    const auto check = [](auto status) {
        if (status < 0) throw std::runtime_error("could not compress the workbook");
    };
    check(archive_write_set_format_zip(writer.get()));
    check(archive_write_set_bytes_in_last_block(writer.get(), 1));
    check(archive_write_open(writer.get(), &bytes, nullptr, append_to_string, nullptr));
    for (const auto& member : members) {
        const std::unique_ptr<archive_entry, decltype(&archive_entry_free)> entry(
            archive_entry_new(), archive_entry_free);
        archive_entry_set_pathname(entry.get(), member.name.c_str());
        archive_entry_set_mode(entry.get(), AE_IFREG | 0644U);
        archive_entry_set_size(entry.get(), static_cast<la_int64_t>(member.bytes.size()));
        check(archive_write_header(writer.get(), entry.get()));
        check(archive_write_data(writer.get(), member.bytes.data(), member.bytes.size()));
    }
    check(archive_write_close(writer.get()));
    return bytes;
}

}  // namespace tutti
