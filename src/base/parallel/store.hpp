#pragma once

#include <compare>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace tutti {

/// A hash of 128 bits, under which work is filed.
struct StoreKey {
    std::uint64_t high = 0;
    std::uint64_t low = 0;

    std::string hex() const;

    auto operator<=>(const StoreKey&) const = default;
    void fields(auto&& visit) { visit(high, low); }
};

StoreKey store_key(std::string_view bytes, StoreKey context = {});

/// Tells this program from every other build of it, also of the same version.
const std::string& build_id();

/// Named entries of finished work in a folder: checkpoints, papers that were read, stages of a
/// pipeline. An entry appears whole or not at all, and only the build that wrote it can read it.
class Store {
public:
    /// An entry that a crash has damaged is made again, so a cache need not wait for the disk.
    enum class Writing : std::uint8_t { durable, quick };

    explicit Store(std::filesystem::path folder) : folder_(std::move(folder)) {}

    const std::filesystem::path& folder() const { return folder_; }

    /// Absent if the entry is missing, damaged or of another build.
    std::optional<std::string> get(const std::string& name) const;
    /// A name may hold slashes.
    void put(const std::string& name, std::string_view bytes,
             Writing writing = Writing::durable) const;

    /// Those at the top of the folder, in order.
    std::vector<std::string> names() const;

private:
    std::filesystem::path folder_;
};

}  // namespace tutti
