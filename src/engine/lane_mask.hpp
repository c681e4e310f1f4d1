#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

namespace tutti {

/// How many variants of a model run together. It does not follow the processor's vector width.
inline constexpr std::size_t lane_count = 512;

/// One bit for each lane.
struct alignas(lane_count / 8) LaneMask {
    static constexpr std::size_t word_bits = 64;
    static constexpr std::size_t word_count = lane_count / word_bits;

    std::array<std::uint64_t, word_count> words{};

    void set(std::size_t lane) { words[lane / word_bits] |= std::uint64_t{1} << lane % word_bits; }
    bool test(std::size_t lane) const {
        return (words[lane / word_bits] >> lane % word_bits & 1U) != 0;
    }

    friend LaneMask operator~(const LaneMask& a) {
        return combine(a, a, [](auto x, auto /*same*/) { return ~x; });
    }
    friend LaneMask operator&(const LaneMask& a, const LaneMask& b) {
        return combine(a, b, [](auto x, auto y) { return x & y; });
    }
    friend LaneMask operator|(const LaneMask& a, const LaneMask& b) {
        return combine(a, b, [](auto x, auto y) { return x | y; });
    }
    friend bool operator==(const LaneMask& a, const LaneMask& b) {
        std::uint64_t difference = 0;
        for (std::size_t i = 0; i < word_count; ++i) difference |= a.words[i] ^ b.words[i];
        return difference == 0;
    }

private:
    static LaneMask combine(const LaneMask& a, const LaneMask& b, auto operation) {
        LaneMask result;
        for (std::size_t i = 0; i < word_count; ++i) {
            result.words[i] = operation(a.words[i], b.words[i]);
        }
        return result;
    }
};

}  // namespace tutti
