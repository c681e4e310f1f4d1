#include "base/parallel/exchange.hpp"

#include <algorithm>
#include <cerrno>
#include <fstream>
#include <numeric>
#include <system_error>

#include "base/core/durable_file.hpp"

namespace tutti {
namespace {

constexpr unsigned range_bits = 10;
constexpr std::size_t range_count = 1U << range_bits;

}  // namespace

Outbox::Outbox() : ranges_(range_count) {}

std::string& Outbox::for_key(std::uint64_t key) {
    return ranges_[key >> (64 - range_bits)];
}

Posted Outbox::post(const std::string& folder) const {
    Posted posted{folder + '/' + unique_name(), {0}};
    std::string bytes;
    for (const auto& range : ranges_) {
        posted.offsets.push_back(posted.offsets.back() + range.size());
    }
    bytes.reserve(posted.offsets.back());
    for (const auto& range : ranges_) bytes += range;

    // Nothing is resumed from these files, so they need not be on disk before we go on.
    std::ofstream stream(posted.file, std::ios::binary);
    stream.write(bytes.data(), std::ssize(bytes));
    stream.close();
    if (!stream) {
        throw std::system_error(errno, std::generic_category(), "could not write in " + folder);
    }
    return posted;
}

std::string Shard::read() const {
    std::string bytes(
        std::transform_reduce(extents.begin(), extents.end(), std::size_t{0}, std::plus(),
                              [](const Extent& extent) { return extent.size; }),
        '\0');
    auto* next = bytes.data();
    for (const auto& [file, offset, size] : extents) {
        std::ifstream stream(file, std::ios::binary);
        if (!stream.seekg(static_cast<std::streamoff>(offset))
                 .read(next, static_cast<std::streamsize>(size))) {
            throw std::runtime_error("could not read " + file +
                                     "; every rank must see the output folder");
        }
        next += size;
    }
    return bytes;
}

// An output folder sweeps away what a killed job has left under this prefix.
Exchange::Exchange(const std::filesystem::path& parent)
    : folder_(std::filesystem::absolute(parent) / (".unfinished-" + unique_name())) {
    std::filesystem::create_directories(folder_);
}

Exchange::~Exchange() {
    std::error_code harmless;
    std::filesystem::remove_all(folder_, harmless);
}

void Exchange::add(Posted posted) {
    posted_.push_back(std::move(posted));
}

std::vector<Shard> Exchange::shards(std::size_t workers) const {
    const auto bytes_before = [&](std::size_t range) {
        std::uint64_t bytes = 0;
        for (const auto& posted : posted_) bytes += posted.offsets[range];
        return bytes;
    };
    const auto wanted =
        std::clamp<std::uint64_t>(bytes_before(range_count) / (16 * workers), 1U << 18U, 1U << 24U);
    std::vector<Shard> shards;
    for (std::size_t begin = 0, end = 1; end <= range_count; ++end) {
        if (end < range_count && bytes_before(end) - bytes_before(begin) < wanted) continue;
        auto& shard = shards.emplace_back();
        for (const auto& [file, offsets] : posted_) {
            if (offsets[end] == offsets[begin]) continue;
            shard.extents.push_back({file, offsets[begin], offsets[end] - offsets[begin]});
        }
        begin = end;
    }
    return shards;
}

}  // namespace tutti
