#include "base/parallel/checkpoint.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>
#include <zstd.h>

#include <algorithm>
#include <cerrno>
#include <stdexcept>
#include <utility>

#include "base/core/durable_file.hpp"
#include "base/core/text.hpp"
#include "base/parallel/serialization.hpp"
#include "base/parallel/stop.hpp"

namespace tutti {
namespace {

namespace fs = std::filesystem;
using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;

constexpr std::string_view folder_prefix = ".checkpoint-";
constexpr std::string_view discarded_prefix = ".discarded-";
constexpr const char* lock_name = ".lock";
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

std::string own_prefix() {
    return fmt::format("{}{}-", folder_prefix, build_id());
}

}  // namespace

/// One entry of the store: the units finished between two saves.
struct Checkpoint::Segment {
    std::size_t capacity = 0;
    std::vector<Record> records;

    void fields(auto&& visit) { visit(capacity, records); }
};

Checkpoint::Checkpoint(const fs::path& output, std::string_view digest,
                       std::chrono::duration<double> interval, std::size_t capacity)
    : store_(output / fmt::format("{}{:.16}", own_prefix(), digest)),
      interval_(interval),
      capacity_(capacity) {
    share_folder();
    restore();
    look_at_others();
    saver_ = std::jthread([this, source = current_stop_source()](const std::stop_token& end) {
        const StopScope scope(source);
        keep_saving(end);
    });
}

Checkpoint::~Checkpoint() {
    saver_ = {};
    if (lock_ >= 0 && store_.names().empty()) discard();
    if (lock_ >= 0) close(lock_);
}

/// Where the file system has no locks, each job takes itself for the only one.
void Checkpoint::share_folder() {
    const auto path = store_.folder() / lock_name;
    // A twin job that finishes just now takes the folder with it.
    constexpr int attempts = 5;
    for (int attempt = 0; attempt < attempts; ++attempt) {
        if (lock_ >= 0) close(lock_);
        mkdir(store_.folder().c_str(), 0777);
        lock_ = open(path.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0666);
        flock(lock_, LOCK_SH);
        struct stat held {};
        struct stat named {};
        if (fstat(lock_, &held) == 0 && stat(path.c_str(), &named) == 0 &&
            held.st_ino == named.st_ino) {
            return;
        }
    }
}

void Checkpoint::restore() {
    std::size_t other_entries = 0;
    for (const auto& name : store_.names()) {
        if (!name.ends_with(segment_ending)) {
            ++other_entries;
        } else if (const auto bytes = store_.get(name)) {
            auto segment = from_bytes<Segment>(*bytes);
            capacity_ = segment.capacity;
            for (auto& [key, packed] : segment.records) restored_.emplace(key, std::move(packed));
        } else {
            remarks_.push_back((store_.folder() / name).string() +
                               " is damaged; its work will be done again");
        }
    }
    restored_units_ = restored_.size();
    if (const auto units = restored_units_ + other_entries; units > 0) {
        remarks_.push_back(fmt::format("resuming {} from {}",
                                       store_.folder().parent_path().string(),
                                       counted(units, "finished unit")));
    }
}

void Checkpoint::look_at_others() {
    std::error_code harmless;
    for (const auto& entry : fs::directory_iterator(store_.folder().parent_path(), harmless)) {
        const auto name = entry.path().filename().string();
        // A job was killed while it was removing this.
        if (name.starts_with(discarded_prefix)) fs::remove_all(entry, harmless);
        if (!name.starts_with(folder_prefix) || name == store_.folder().filename() ||
            Store(entry).names().empty()) {
            continue;
        }
        remarks_.push_back(
            fmt::format("{} was made {}, and is not used; delete it when it is no longer wanted",
                        entry.path().string(),
                        name.starts_with(own_prefix()) ? "with other inputs or options"
                                                       : "by another build of tutti"));
    }
}

bool Checkpoint::is_recording() const {
    return restored_units_ > 0 ||
           Clock::now() - start_ >= std::min<std::chrono::duration<double>>(interval_, 0.25s);
}

std::optional<std::string> Checkpoint::take(StoreKey key) {
    std::unique_lock lock(mutex_);
    const auto entry = restored_.extract(key);
    lock.unlock();
    if (entry.empty()) return std::nullopt;
    return expanded(entry.mapped());
}

void Checkpoint::add(StoreKey key, std::string_view result) {
    auto packed = compressed(result);
    const std::lock_guard lock(mutex_);
    if (failure_) std::rethrow_exception(failure_);
    unsaved_bytes_ += packed.size();
    unsaved_.push_back({key, std::move(packed)});
}

void Checkpoint::save() {
    const std::lock_guard one_at_a_time(saving_);
    Segment segment{capacity_, {}};
    {
        const std::lock_guard lock(mutex_);
        segment.records = std::exchange(unsaved_, {});
        unsaved_bytes_ = 0;
    }
    if (segment.records.empty()) return;

    // No file is ever rewritten, so a full disk or a second job cannot harm an earlier one.
    try {
        store_.put(unique_name().append(segment_ending), to_bytes(segment));
    } catch (const std::system_error& failure) {
        // Without locks, a twin job that has finished takes the folder with it.
        if (failure.code() != std::errc::no_such_file_or_directory) throw;
    }
}

void Checkpoint::discard() {
    saver_ = {};
    flock(lock_, LOCK_UN);
    const bool is_shared = flock(lock_, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK;
    // Renaming is atomic, so a kill cannot leave half a checkpoint under a name that is read.
    const auto discarded =
        store_.folder().parent_path() / fmt::format("{}{}", discarded_prefix, unique_name());
    std::error_code harmless;
    if (!is_shared) fs::rename(store_.folder(), discarded, harmless);
    close(std::exchange(lock_, -1));
    fs::remove_all(discarded, harmless);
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
