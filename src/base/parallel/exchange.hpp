#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

// Brings together the records of equal key that the units of one map have made, for the units of
// the next. The bytes wait in files that all ranks can see, so they need not fit in memory and
// never pass through rank 0.
namespace tutti {

/// Where one unit's records are.
struct Posted {
    std::string file;
    std::vector<std::uint64_t> offsets{};  ///< of each range of keys, and of the end

    void fields(auto&& visit) { visit(file, offsets); }
};

/// Collects one unit's records.
class Outbox {
public:
    Outbox();

    /// The bytes to append a record to. Keys must be spread evenly, as hashes are.
    std::string& for_key(std::uint64_t key);
    Posted post(const std::string& folder) const;

private:
    std::vector<std::string> ranges_;
};

/// All records in a range of keys.
struct Shard {
    struct Extent {
        std::string file;
        std::uint64_t offset = 0;
        std::uint64_t size = 0;

        void fields(auto&& visit) { visit(file, offset, size); }
    };

    std::vector<Extent> extents;

    /// Records of one key come in the order in which they were made and added.
    std::string read() const;

    void fields(auto&& visit) { visit(extents); }
};

class Exchange {
public:
    /// Makes a hidden folder within `parent`, which goes when the exchange does.
    explicit Exchange(const std::filesystem::path& parent);
    Exchange(const Exchange&) = delete;
    Exchange& operator=(const Exchange&) = delete;
    ~Exchange();

    const std::string& folder() const { return folder_; }
    void add(Posted posted);

    /// In order of key, sized so that `workers` can share them.
    std::vector<Shard> shards(std::size_t workers) const;

private:
    std::string folder_;
    std::vector<Posted> posted_;
};

}  // namespace tutti
