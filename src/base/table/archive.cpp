#include "base/table/archive.hpp"

#include <archive.h>
#include <archive_entry.h>

#include <memory>
#include <stdexcept>

#include "base/table/input_stream.hpp"

namespace tutti {
namespace {

using Handle = std::unique_ptr<archive, decltype(&archive_free)>;

la_ssize_t append_to_string(archive* /*writer*/, void* target, const void* data, size_t size) {
    static_cast<std::string*>(target)->append(static_cast<const char*>(data), size);
    return static_cast<la_ssize_t>(size);
}

}  // namespace

std::vector<InputFile> archive_members(const InputFile& file) {
    std::vector<InputFile> members;
    std::size_t room = max_input_bytes;
    for (InputStream stream(file); stream.next_member();) {
        auto& member = members.emplace_back(InputFile{stream.member(), {}});
        room -= stream.read_rest(member.bytes, room);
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
