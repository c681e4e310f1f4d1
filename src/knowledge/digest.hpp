#pragma once

#include <cstdint>
#include <string_view>

namespace tutti {

/// XXH3, which is the same on every machine and in every release.
std::uint64_t hash_of(std::string_view bytes, std::uint64_t seed = 0);

/// Wide enough to stand for the bytes themselves, among billions.
struct Digest {
    std::uint64_t high = 0;
    std::uint64_t low = 0;

    auto operator<=>(const Digest&) const = default;
    void fields(auto&& visit) { visit(high, low); }
};

Digest digest_of(std::string_view bytes);

}  // namespace tutti
