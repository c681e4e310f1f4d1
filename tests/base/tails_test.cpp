#include "base/statistics/tails.hpp"

#include <algorithm>
#include <bitset>
#include <cmath>
#include <numbers>
#include <random>

#include "base/statistics/multiple_testing.hpp"
#include "support/expect.hpp"

namespace tutti::testing {
namespace {

TEST(Tails, CorrelationsMeetTheirClosedForms) {
    for (const double r : {0.0, 0.01, -0.3, 0.9, 0.999}) {
        const double size = std::abs(r);
        EXPECT_NEAR(ln_p_of_correlation(r, 3), std::log(2 * std::acos(size) / std::numbers::pi),
                    1e-11);
        EXPECT_NEAR(ln_p_of_correlation(r, 4), std::log(1 - size), 1e-11);
        EXPECT_NEAR(ln_p_of_correlation(r, 6), std::log((1 - size) * (1 - size) * (2 + size) / 2),
                    1e-11);
    }
}

TEST(Tails, NothingUnderflows) {
    EXPECT_NEAR(z_of_ln_p(std::log(0.05)), 1.959963984540054, 1e-12);
    EXPECT_NEAR(ln_p_of_z(35), std::log(std::erfc(35 / std::numbers::sqrt2)), 1e-10);
    for (const double z : {1e-3, 1.0, 29.9, 30.1, 500.0}) {
        EXPECT_NEAR(z_of_ln_p(ln_p_of_z(z)), z, 1e-9);
    }
    EXPECT_LT(ln_p_of_correlation(0.99, 1000), -1900);
    EXPECT_TRUE(std::isfinite(CorrelationScores(1000)(-1)));
}

TEST(Tails, TheTableIsAsGoodAsItSays) {
    for (const std::size_t count : {3, 4, 10, 50, 1000, 5000}) {
        const CorrelationScores scores(count);
        for (int i = 1; i < 1000; ++i) {
            const double r = i * 0.001;
            const double exact = z_of_ln_p(ln_p_of_correlation(r, count));
            ASSERT_NEAR(scores(-r), -exact, 1e-7) << count << ' ' << r;
        }
    }
}

TEST(Tails, OverlapsMeetCounting) {
    constexpr unsigned population = 12;
    const Hypergeometric overlaps(population);
    for (unsigned a = 0; a <= population; ++a) {
        for (unsigned b = a; b <= population; ++b) {
            std::vector<double> up_to(a + 1);
            for (unsigned set = 0; set < 1U << population; ++set) {
                if (std::bitset<population>(set).count() != b) continue;
                for (auto k = std::bitset<population>(set % (1U << a)).count(); k <= a; ++k) {
                    ++up_to[k];
                }
            }
            const auto tails = overlaps.lower_tails(a, b);
            EXPECT_EQ(tails, overlaps.lower_tails(b, a));
            for (unsigned k = 0; k <= a; ++k) EXPECT_NEAR(tails[k], up_to[k] / up_to[a], 1e-15);
        }
    }
    EXPECT_NEAR(Hypergeometric(40'001).lower_tails(20'000, 20'001)[10'000], 0.502, 0.003);
}

TEST(MultipleTesting, StepsUpAsASortedListDoes) {
    std::mt19937 random(1);
    for (const std::size_t tests : {1, 7, 100, 1000, 1001, 5000}) {
        std::vector<double> p(tests);
        std::ranges::generate(
            p, [&] { return std::pow(std::uniform_real_distribution()(random), 3); });
        std::ranges::sort(p);
        const auto m = static_cast<double>(tests);
        double harmonic = 0;
        for (std::size_t k = 1; k <= tests; ++k) harmonic += 1 / static_cast<double>(k);
        std::array<std::size_t, 3> expected{};
        for (std::size_t k = 1; k <= tests; ++k) {
            if (p[k - 1] <= 0.05 / m) expected[0] = k;
            if (p[k - 1] <= 0.05 * static_cast<double>(k) / m) expected[1] = k;
            if (p[k - 1] <= 0.05 * static_cast<double>(k) / m / harmonic) expected[2] = k;
        }
        const auto count = [&](double ln_p) {
            return std::ranges::upper_bound(p, std::exp(ln_p)) - p.begin();
        };
        for (std::size_t c = 0; c < expected.size(); ++c) {
            EXPECT_EQ(correct(all_corrections[c], tests, 0.05, count).count, expected[c]) << tests;
        }
    }
}

}  // namespace
}  // namespace tutti::testing
