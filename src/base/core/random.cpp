#include "base/core/random.hpp"

#include <cmath>
#include <numbers>

namespace tutti {
namespace {

using Block = std::array<std::uint64_t, 4>;

/// Philox4x64-10 (Salmon et al. 2011). Its reference library is not packaged for clusters.
Block philox(Block block, std::array<std::uint64_t, 2> key) {
    for (int round = 0; round < 10; ++round) {
        const auto first = __uint128_t{0xD2E7470EE14C6C93} * block[0];
        const auto second = __uint128_t{0xCA5A826395121157} * block[2];
        block = {static_cast<std::uint64_t>(second >> 64U) ^ block[1] ^ key[0],
                 static_cast<std::uint64_t>(second),
                 static_cast<std::uint64_t>(first >> 64U) ^ block[3] ^ key[1],
                 static_cast<std::uint64_t>(first)};
        key = {key[0] + 0x9E3779B97F4A7C15, key[1] + 0xBB67AE8584CAA73B};
    }
    return block;
}

}  // namespace

RandomStream::RandomStream(RunKey key, Use use, std::uint32_t step, std::size_t element)
    : key_{key.seed, static_cast<std::uint64_t>(use)},
      counter_{0, key.run, std::uint64_t{key.scenario} << 32U | step, element} {}

std::uint64_t RandomStream::word() {
    const unsigned place = words_used_++ % 8;
    if (place == 0) {
        block_ = philox(counter_, key_);
        ++counter_[0];
    }
    return block_[place / 2] >> (place % 2 * 32) & 0xFFFFFFFF;
}

double RandomStream::normal() {
    // Box and Muller's transform; the standard library's varies between implementations.
    const double radius = std::sqrt(-2 * std::log(uniform()));
    return radius * std::cos(2 * std::numbers::pi * uniform());
}

}  // namespace tutti
