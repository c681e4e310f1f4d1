#include "base/core/random.hpp"

#include <Random123/philox.h>
#include <gtest/gtest.h>

namespace tutti {
namespace {

TEST(RandomStream, ThrowWhatTheReferencePhiloxGives) {
    constexpr std::uint64_t seed = 0xfedcba9876543210;
    RandomStream random({seed, 3, 1ULL << 40U}, RandomStream::Use::order, 7, 11);
    for (std::uint64_t block = 0; block < 50; ++block) {
        for (const auto word :
             r123::Philox4x64()({{block, 1ULL << 40U, 3ULL << 32U | 7, 11}}, {{seed, 2}})) {
            EXPECT_EQ(random.below(1ULL << 32U), word & 0xffffffff);
            EXPECT_EQ(random.below(1ULL << 32U), word >> 32U);
        }
    }
}

}  // namespace
}  // namespace tutti
