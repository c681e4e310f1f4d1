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

namespace tutti {

/// The results of finished units of work, kept in a folder. A command is deterministic, so running
/// it again with these at hand is resuming it. A result is filed under a hash of its job and its
/// unit, and so can never answer another question. All members may be called from any thread.
class Checkpoint {
public:
    static constexpr int format_version = 1;

    struct Key {
        std::uint64_t high = 0;
        std::uint64_t low = 0;

        auto operator<=>(const Key&) const = default;
        void fields(auto&& visit) { visit(high, low); }
    };

    static Key key_of(std::string_view bytes, Key context);

    /// Reads what the folder holds. New results are saved at each interval, and on a stop request.
    Checkpoint(std::filesystem::path folder, std::string digest,
               std::chrono::duration<double> interval, std::size_t capacity);

    /// A command may keep files of its own here, which are discarded with the rest.
    const std::filesystem::path& folder() const { return folder_; }

    /// The capacity that the first attempt cut its units for. Later ones must cut them alike.
    std::size_t capacity() const { return capacity_; }
    std::size_t restored_units() const { return restored_units_; }
    /// Files that could not be trusted, and whose units will be computed again.
    const std::vector<std::string>& damaged_files() const { return damaged_files_; }

    /// False in a run's first moments, so that short commands do not pay for it.
    bool is_recording() const;
    std::optional<std::string> take(Key key);
    /// Rethrows a failure to save.
    void add(Key key, std::string_view result);

    void save();
    /// For when the results are safely written.
    void discard();

private:
    struct Record {
        Key key;
        std::string packed;

        void fields(auto&& visit) { visit(key, packed); }
    };

    struct Segment;

    void restore(const std::filesystem::path& file);
    void keep_saving(const std::stop_token& stop);

    std::filesystem::path folder_;
    std::string digest_;
    std::chrono::duration<double> interval_;
    std::size_t capacity_;
    std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
    std::size_t restored_units_ = 0;
    std::vector<std::string> damaged_files_;

    std::mutex mutex_;
    std::mutex saving_;
    std::condition_variable_any wake_;
    std::map<Key, std::string> restored_;
    std::vector<Record> unsaved_;
    std::size_t unsaved_bytes_ = 0;
    std::exception_ptr failure_;
    std::jthread saver_;  // last, so that it stops before the rest is destroyed
};

}  // namespace tutti
