#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "base/core/collections.hpp"

namespace tutti::discovery {

using Word = std::uint64_t;
using Bits = std::span<const Word>;

inline bool has(Bits bits, std::size_t index) {
    return (bits[index / 64] >> (index % 64) & 1U) != 0;
}

inline void set(std::span<Word> bits, std::size_t index) {
    bits[index / 64] |= Word{1} << (index % 64);
}

inline void unite(std::span<Word> bits, Bits more) {
    for (std::size_t w = 0; w < bits.size(); ++w) bits[w] |= more[w];
}

inline std::uint32_t overlap(Bits a, Bits b) {
    std::uint32_t count = 0;
    for (std::size_t w = 0; w < a.size(); ++w) count += std::popcount(a[w] & b[w]);
    return count;
}

void for_each_bit(Bits bits, const auto& visit) {
    for (std::size_t w = 0; w < bits.size(); ++w) {
        for (auto word = bits[w]; word != 0; word &= word - 1) {
            visit(w * 64 + std::countr_zero(word));
        }
    }
}

/// Sets of one size.
class BitRows {
public:
    BitRows() = default;
    BitRows(std::size_t rows, std::size_t bits)
        : width_(divide_up(bits, 64)), words_(rows * width_) {}

    std::size_t width() const { return width_; }
    Bits operator[](std::size_t row) const { return {words_.data() + row * width_, width_}; }
    std::span<Word> operator[](std::size_t row) { return {words_.data() + row * width_, width_}; }

    void fields(auto&& visit) { visit(width_, words_); }

private:
    std::size_t width_ = 0;
    std::vector<Word> words_;
};

}  // namespace tutti::discovery
