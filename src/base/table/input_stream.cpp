#include "base/table/input_stream.hpp"

#include <archive.h>
#include <archive_entry.h>
#include <fmt/core.h>

#include <algorithm>

#include "tutti/error.hpp"

namespace tutti {
namespace {

constexpr std::size_t block_bytes = 1U << 16U;

std::shared_ptr<archive> open_reader() {
    std::shared_ptr<archive> reader(archive_read_new(), archive_free);
    archive_read_support_filter_gzip(reader.get());
    archive_read_support_filter_xz(reader.get());
    archive_read_support_filter_bzip2(reader.get());
    archive_read_support_format_zip(reader.get());
    archive_read_support_format_tar(reader.get());
    archive_read_support_format_empty(reader.get());
    archive_read_support_format_raw(reader.get());
    return reader;
}

}  // namespace

InputStream::InputStream(const std::filesystem::path& path) : name_(path), reader_(open_reader()) {
    check(archive_read_open_filename(reader_.get(), path.c_str(), 4 * block_bytes));
    if (std::filesystem::is_regular_file(path)) reopen_ = [path] { return InputStream(path); };
}

InputStream::InputStream(const InputFile& file)
    : name_(file.name), reader_(open_reader()), reopen_([&file] { return InputStream(file); }) {
    check(archive_read_open_memory(reader_.get(), file.bytes.data(), file.bytes.size()));
}

bool InputStream::next_member() {
    archive_entry* entry = nullptr;
    do {
        const int status = archive_read_next_header(reader_.get(), &entry);
        if (status == ARCHIVE_EOF) return false;
        check(status);
    } while (archive_entry_filetype(entry) != AE_IFREG);

    ++members_seen_;
    member_bytes_read_ = 0;
    if (archive_format(reader_.get()) != ARCHIVE_FORMAT_RAW) {
        const char* name = archive_entry_pathname(entry);
        member_ = name != nullptr ? name : fmt::format("member {}", members_seen_);
    }
    return true;
}

std::size_t InputStream::read(std::string& target, std::size_t most) {
    std::size_t total = 0;
    while (total < most) {
        const auto start = target.size();
        target.resize(start + std::min(block_bytes, most - total));
        const auto size = archive_read_data(reader_.get(), &target[start], target.size() - start);
        // A failed checksum comes as a mere warning.
        if (size < 0) check(ARCHIVE_FATAL);
        target.resize(start + size);
        if (size == 0) break;
        total += size;
    }
    member_bytes_read_ += total;
    return total;
}

/// Counts in a second stream, and keeps nothing.
bool InputStream::has_at_least(std::size_t bytes) const {
    auto ahead = reopen_();
    while (ahead.members_seen_ < members_seen_ && ahead.next_member()) {
    }
    std::string block;
    while (ahead.member_bytes_read_ < bytes && ahead.read(block, block_bytes) > 0) block.clear();
    return ahead.member_bytes_read_ >= bytes;
}

std::size_t InputStream::read_rest(std::string& target, std::size_t room) {
    // What swells this much unpacks so fast that measuring it first costs little, and refusing it
    // then takes no memory.
    constexpr std::size_t trial_bytes = 16U << 20U;
    constexpr std::size_t suspicious_swelling = 30;
    const auto too_many = member_bytes_read_ + room;
    const auto packed_before = archive_filter_bytes(reader_.get(), -1);
    auto size = read(target, std::min(room, trial_bytes));
    const std::size_t packed = archive_filter_bytes(reader_.get(), -1) - packed_before;
    if (size == trial_bytes && size > suspicious_swelling * packed && reopen_ &&
        has_at_least(too_many)) {
        refuse_as_too_large(name());
    }
    size += read(target, room - size);
    if (size == room) refuse_as_too_large(name());
    return size;
}

InputFile InputStream::rest() {
    InputFile file{name(), {}};
    read_rest(file.bytes);
    return file;
}

void InputStream::check(long status) const {
    if (status >= 0 || status == ARCHIVE_WARN) return;
    const char* reason = archive_error_string(reader_.get());
    throw InputError({name_}, fmt::format("is damaged ({}); copy or save it again",
                                          reason != nullptr ? reason : "cut short"));
}

}  // namespace tutti
