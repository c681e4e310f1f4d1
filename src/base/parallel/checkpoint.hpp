#pragma once

#include <chrono>
#include <condition_variable>
#include <cstddef>
#include <cstdint>
#include <exception>
#include <filesystem>
#include <map>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>
#include <thread>
#include <vector>

#include "base/parallel/store.hpp"

namespace tutti {

/// The results of finished units of work, kept in a folder. A command is deterministic, so running
/// it again with these at hand is resuming it. A result is filed under a hash of its job and its
/// unit, and so can never answer another question. All members may be called from any thread.
class Checkpoint {
public:
    /// Reads what the output folder holds for this build and this digest of inputs and options. New
    /// results are saved at each interval, and on a stop request.
    Checkpoint(const std::filesystem::path& output, std::string_view digest,
               std::chrono::duration<double> interval, std::size_t capacity);
    Checkpoint(const Checkpoint&) = delete;
    Checkpoint& operator=(const Checkpoint&) = delete;
    ~Checkpoint();

    /// A command may keep entries of its own here, which are discarded with the rest.
    const Store& store() const { return store_; }

    /// The capacity that the first attempt cut its units for. Later ones must cut them alike.
    std::size_t capacity() const { return capacity_; }
    std::size_t restored_units() const { return restored_units_; }
    /// What was resumed, what was damaged, and which other checkpoints were left alone.
    const std::vector<std::string>& remarks() const { return remarks_; }

    /// False in a run's first moments, so that short commands do not pay for it.
    bool is_recording() const;
    std::optional<std::string> take(StoreKey key);
    /// Rethrows a failure to save.
    void add(StoreKey key, std::string_view result);

    void save();
    /// For when the results are safely written. While a twin job still uses it, that job does this.
    void discard();

private:
    struct Record {
        StoreKey key;
        std::string packed;

        void fields(auto&& visit) { visit(key, packed); }
    };

    struct Segment;

    void share_folder();
    void restore();
    void look_at_others();
    void keep_saving(const std::stop_token& stop);

    Store store_;
    int lock_ = -1;  ///< a file that every job which uses the folder holds a shared lock on
    std::chrono::duration<double> interval_;
    std::size_t capacity_;
    std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
    std::size_t restored_units_ = 0;
    std::vector<std::string> remarks_;

    std::mutex mutex_;
    std::mutex saving_;
    std::condition_variable_any wake_;
    std::map<StoreKey, std::string> restored_;
    std::vector<Record> unsaved_;
    std::size_t unsaved_bytes_ = 0;
    std::exception_ptr failure_;
    std::jthread saver_;  // last, so that it stops before the rest is destroyed
};

}  // namespace tutti
