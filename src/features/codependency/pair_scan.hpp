#pragma once

#include <vector>

#include "base/parallel/shared.hpp"
#include "features/codependency/correlations.hpp"
#include "features/codependency/explainer.hpp"

namespace tutti::discovery {

/// What the pairs of some genes with all later ones add up to.
struct Stripe {
    /// The pairs that are strong enough to be of interest, strongest first: the bits of |z| as a
    /// float, and then the pair's number in the stripe, which counts down.
    std::vector<std::uint64_t> hits;
    std::vector<std::uint64_t> stated;  ///< all tested pairs that a statement joins, likewise
    std::vector<ZBin> bins;
    std::uint64_t excluded = 0;
    std::uint64_t untestable = 0;

    void fields(auto&& visit) { visit(hits, stated, bins, excluded, untestable); }
};

inline float strength_of(std::uint64_t hit) {
    return std::bit_cast<float>(static_cast<std::uint32_t>(hit >> 32U));
}

inline std::uint32_t number_of(std::uint64_t hit) {
    return ~static_cast<std::uint32_t>(hit);
}

struct PairScan {
    static constexpr std::string_view name = "gene pairs";
    using Unit = GeneRange;
    using Result = Stripe;

    Shared<std::vector<Correlations>> screens;
    Explainer explainer;
    std::vector<std::uint8_t> is_excluded;  ///< by gene
    float least_strength = 0;

    std::size_t genes() const { return is_excluded.size(); }
    /// Stouffer's.
    double combined(double sum_of_scores) const;

    Stripe operator()(const GeneRange& rows) const;
    void fields(auto&& visit) { visit(screens, explainer, is_excluded, least_strength); }
};

}  // namespace tutti::discovery
