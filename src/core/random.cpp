#include "tutti/core/random.hpp"

#include <Random123/philox.h>

#include <algorithm>
#include <cmath>
#include <numbers>

namespace tutti {

Dice::Dice(RunKey key, Use use, std::uint32_t step, std::size_t element)
    : key_{key.seed, static_cast<std::uint64_t>(use)},
      counter_{0, key.run, std::uint64_t{key.scenario} << 32U | step, element} {}

std::uint64_t Dice::word() {
    const unsigned place = words_used_++ % 8;
    if (place == 0) {
        const auto block = r123::Philox4x64()(
            {{counter_[0]++, counter_[1], counter_[2], counter_[3]}}, {{key_[0], key_[1]}});
        std::copy(block.begin(), block.end(), block_.begin());
    }
    return block_[place / 2] >> (place % 2 * 32) & 0xFFFFFFFF;
}

double Dice::normal() {
    // Box and Muller's transform; the standard library's varies between implementations.
    const double radius = std::sqrt(-2 * std::log(uniform()));
    return radius * std::cos(2 * std::numbers::pi * uniform());
}

}  // namespace tutti
