#include "engine/schedule.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engine/schedule.cpp"
#include <hwy/foreach_target.h>  // must come before highway.h

#include <hwy/highway.h>

#include <bit>
#include <cstring>

HWY_BEFORE_NAMESPACE();
namespace tutti::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

// Each 32-bit word of Philox sits in the low half of a 64-bit lane, where one instruction gives
// both halves of a product. The high halves hold rubbish that no multiplication reads.
using Wide = hn::CappedTag<std::uint64_t, 8>;
using Words = hn::Vec<Wide>;

struct Counters {
    Words word0, word1, word2, word3;
};

HWY_INLINE Words product(Words words, std::uint32_t factor) {
    const hn::Rebind<std::uint32_t, Wide> half;
#if HWY_TARGET == HWY_SCALAR
    const auto narrow = half;
#else
    const hn::Twice<decltype(half)> narrow;
#endif
    return hn::MulEven(hn::BitCast(narrow, words), hn::Set(narrow, factor));
}

void draw_slots(const RunKey& key, Row steps_before, Row count, std::uint32_t slots, Slot* out) {
    static_assert(std::endian::native == std::endian::little);
    constexpr int rounds = 10;
    constexpr std::uint32_t multiplier_0 = 0xD2511F53;
    constexpr std::uint32_t multiplier_1 = 0xCD9E8D57;
    constexpr std::uint64_t bump_0 = 0x9E3779B9;
    constexpr std::uint64_t bump_1 = 0xBB67AE85;

    const Wide wide;
    const auto high = [](Words words) HWY_ATTR { return hn::ShiftRight<32>(words); };
    const auto advance = [&](Counters& c, int round) HWY_ATTR {
        const auto p0 = product(c.word0, multiplier_0);
        const auto p1 = product(c.word2, multiplier_1);
        c = {hn::Xor3(high(p1), c.word1, hn::Set(wide, key.seed + round * bump_0)), p1,
             hn::Xor3(high(p0), c.word3, hn::Set(wide, (key.seed >> 32U) + round * bump_1)), p0};
    };
    const auto slot = [&](Words words) HWY_ATTR { return high(product(words, slots)); };

    // A round must wait for the one before, so several vectors go through the rounds side by side.
    constexpr std::size_t abreast = 4;
    constexpr std::size_t vector_steps = 4 * hn::MaxLanes(wide);
    static_assert(Schedule::block_steps % (abreast * vector_steps) == 0);
    for (std::size_t step = 0; step < count;) {
        std::array<Counters, abreast> counters;
        for (std::size_t i = 0; i < abreast; ++i) {
            counters[i] = {hn::Iota(wide, (steps_before + step + i * vector_steps) / 4),
                           hn::Set(wide, key.scenario), hn::Set(wide, key.run),
                           hn::Set(wide, key.run >> 32U)};
        }
        for (int round = 0; round < rounds; ++round) {
            for (auto& c : counters) advance(c, round);
        }
        for (const auto& c : counters) {
            HWY_ALIGN std::array<std::uint64_t, hn::MaxLanes(wide)> packed;
            hn::Store(hn::Or(hn::Or3(slot(c.word0), hn::ShiftLeft<16>(slot(c.word1)),
                                     hn::ShiftLeft<32>(slot(c.word2))),
                             hn::ShiftLeft<48>(slot(c.word3))),
                      wide, packed.data());
            std::memcpy(out + step, packed.data(), sizeof packed);
            step += vector_steps;
        }
    }
}

}  // namespace tutti::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace tutti {

HWY_EXPORT(draw_slots);

void Schedule::draw(Row steps_before, Row count) {
    HWY_DYNAMIC_DISPATCH(draw_slots)
    (key_, steps_before, count, static_cast<std::uint32_t>(slots_), block_.data());
}

}  // namespace tutti
#endif
