#include "tutti/parallel/checkpoint.hpp"

#include <fmt/core.h>
#include <xxhash.h>
#include <zstd.h>

#include <algorithm>
#include <fstream>
#include <sstream>
#include <stdexcept>
#include <utility>

#include "tutti/core/durable_file.hpp"
#include "tutti/parallel/serialization.hpp"
#include "tutti/parallel/stop.hpp"

namespace tutti {
namespace {

namespace fs = std::filesystem;
using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;

constexpr std::string_view segment_ending = ".units";
constexpr std::size_t most_unsaved_bytes = 32U << 20U;

std::size_t checked(std::size_t size) {
    if (ZSTD_isError(size) != 0) throw std::runtime_error(ZSTD_getErrorName(size));
    return size;
}

/// Most verdicts agree, so results shrink many times over.
std::string compressed(std::string_view bytes) {
    std::string packed(ZSTD_compressBound(bytes.size()), '\0');
    return packed.substr(
        0, checked(ZSTD_compress(packed.data(), packed.size(), bytes.data(), bytes.size(), -1)));
}

std::string expanded(std::string_view packed) {
    std::string bytes(checked(ZSTD_getFrameContentSize(packed.data(), packed.size())), '\0');
    checked(ZSTD_decompress(bytes.data(), bytes.size(), packed.data(), packed.size()));
    return bytes;
}

std::string first_line_for(std::string_view archive) {
    const auto [high, low] = Checkpoint::key_of(archive, {});
    return fmt::format("tutti checkpoint {} {:016x}{:016x}", Checkpoint::format_version, high, low);
}

}  // namespace

/// One file: the units finished between two saves, after a line with the version and a checksum.
struct Checkpoint::Segment {
    std::string digest;
    std::size_t capacity = 0;
    std::vector<Record> records;

    void fields(auto&& visit) { visit(digest, capacity, records); }
};

Checkpoint::Key Checkpoint::key_of(std::string_view bytes, Key context) {
    const auto hash = XXH3_128bits(bytes.data(), bytes.size());
    const std::array words{hash.high64, hash.low64, context.high, context.low};
    const auto mixed = XXH3_128bits(words.data(), sizeof words);
    return {mixed.high64, mixed.low64};
}

Checkpoint::Checkpoint(fs::path folder, std::string digest, std::chrono::duration<double> interval,
                       std::size_t capacity)
    : folder_(std::move(folder)),
      digest_(std::move(digest)),
      interval_(interval),
      capacity_(capacity) {
    std::error_code absent;
    for (const auto& entry : fs::directory_iterator(folder_, absent)) {
        if (entry.path().extension() == segment_ending) restore(entry);
    }
    restored_units_ = restored_.size();
    saver_ = std::jthread([this](const std::stop_token& stop) { keep_saving(stop); });
}

void Checkpoint::restore(const fs::path& file) {
    std::ifstream stream(file, std::ios::binary);
    std::string first_line;
    std::getline(stream, first_line);
    std::ostringstream rest;
    rest << stream.rdbuf();
    const auto archive = std::move(rest).str();

    auto segment = first_line == first_line_for(archive) ? from_bytes<Segment>(archive) : Segment{};
    if (segment.digest != digest_) return damaged_files_.push_back(file);
    capacity_ = segment.capacity;
    for (auto& [key, packed] : segment.records) restored_.emplace(key, std::move(packed));
}

bool Checkpoint::is_recording() const {
    return restored_units_ > 0 ||
           Clock::now() - start_ >= std::min<std::chrono::duration<double>>(interval_, 0.25s);
}

std::optional<std::string> Checkpoint::take(Key key) {
    std::unique_lock lock(mutex_);
    const auto entry = restored_.extract(key);
    lock.unlock();
    if (entry.empty()) return std::nullopt;
    return expanded(entry.mapped());
}

void Checkpoint::add(Key key, std::string_view result) {
    auto packed = compressed(result);
    const std::lock_guard lock(mutex_);
    if (failure_) std::rethrow_exception(failure_);
    unsaved_bytes_ += packed.size();
    unsaved_.push_back({key, std::move(packed)});
}

void Checkpoint::save() {
    const std::lock_guard one_at_a_time(saving_);
    Segment segment{digest_, capacity_, {}};
    {
        const std::lock_guard lock(mutex_);
        segment.records = std::exchange(unsaved_, {});
        unsaved_bytes_ = 0;
    }
    if (segment.records.empty()) return;

    // No file is ever rewritten, so a full disk or a second job cannot harm an earlier one.
    const auto archive = to_bytes(segment);
    const auto unfinished = folder_ / unique_name();
    fs::create_directories(folder_);
    std::error_code error;
    try {
        write_durably(unfinished, [&](const Sink& sink) {
            sink(first_line_for(archive) + '\n');
            sink(archive);
        });
        fs::rename(unfinished, fs::path(unfinished).replace_extension(segment_ending));
    } catch (const std::system_error& failure) {
        fs::remove(unfinished, error);
        // A twin job that has finished takes the folder with it.
        if (failure.code() != std::errc::no_such_file_or_directory) throw;
    }
}

void Checkpoint::discard() {
    saver_ = {};
    std::error_code harmless;
    fs::remove_all(folder_, harmless);
}

/// A thread of its own saves at once on a signal, however long the units under way may take.
void Checkpoint::keep_saving(const std::stop_token& stop) {
    auto last_save = Clock::now();
    std::unique_lock lock(mutex_);
    while (!wake_.wait_for(lock, stop, std::min<std::chrono::duration<double>>(interval_, 50ms),
                           [&] { return stop.stop_requested(); })) {
        if (!stop_requested() && unsaved_bytes_ < most_unsaved_bytes &&
            Clock::now() - last_save < interval_) {
            continue;
        }
        lock.unlock();
        try {
            save();
        } catch (const std::exception&) {
            lock.lock();
            failure_ = std::current_exception();
            return;
        }
        last_save = Clock::now();
        lock.lock();
    }
}

}  // namespace tutti
