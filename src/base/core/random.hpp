#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <utility>

namespace tutti {

using Seed = std::uint64_t;

/// Names one run. All its chance events follow from this, wherever and whenever it is computed.
struct RunKey {
    Seed seed = 0;
    std::uint32_t scenario = 0;
    std::uint64_t run = 0;
};

/// Random numbers for one occasion in a run (Philox4x64). No occasion shifts another's numbers,
/// so leaving an element out of a simulation changes nothing else.
class RandomStream {
public:
    enum class Use : std::uint8_t { timing, coin, order, search };

    RandomStream(RunKey key, Use use, std::uint32_t step, std::size_t element);

    /// Uniform on 0 to limit - 1.
    std::uint32_t below(std::size_t limit) {
        return static_cast<std::uint32_t>(word() * limit >> 32U);
    }
    bool chance(double probability) { return uniform() < probability; }
    double normal();

    /// std::shuffle would give another order with another standard library.
    void shuffle(auto& items) {
        for (auto left = items.size(); left > 1; --left) {
            std::swap(items[left - 1], items[below(left)]);
        }
    }

private:
    std::uint64_t word();
    double uniform() { return (static_cast<double>(word()) + 0.5) / 0x1p32; }

    std::array<std::uint64_t, 2> key_;
    std::array<std::uint64_t, 4> counter_;
    std::array<std::uint64_t, 4> block_{};
    unsigned words_used_ = 0;
};

}  // namespace tutti
