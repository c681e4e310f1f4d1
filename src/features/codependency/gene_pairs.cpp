#include "features/codependency/gene_pairs.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <queue>

#include "base/core/text.hpp"
#include "base/parallel/ordered_map.hpp"
#include "features/codependency/pair_scan.hpp"

namespace tutti::discovery {
namespace {

constexpr std::size_t stripe_height = 200;

using HitList = std::vector<std::uint64_t> Stripe::*;

float least_strength_for(double ln_p) {
    return static_cast<float>(z_of_ln_p(ln_p));
}

std::span<const std::uint64_t> hits_up_to(const std::vector<std::uint64_t>& hits, float least) {
    return {hits.begin(), std::ranges::partition_point(
                              hits, [&](auto hit) { return strength_of(hit) >= least; })};
}

std::uint64_t count_up_to(const std::vector<Stripe>& stripes, HitList list, double ln_p) {
    const auto least = least_strength_for(ln_p);
    std::uint64_t count = 0;
    for (const auto& stripe : stripes) count += hits_up_to(stripe.*list, least).size();
    return count;
}

void add_up(Codependency& result, const std::vector<Stripe>& stripes) {
    for (const auto& stripe : stripes) {
        result.excluded += stripe.excluded;
        result.untestable += stripe.untestable;
        result.stated_tests += stripe.stated.size();
        result.bins.resize(std::max(result.bins.size(), stripe.bins.size()));
        for (std::size_t i = 0; i < stripe.bins.size(); ++i) {
            result.tests += stripe.bins[i].pairs;
            result.bins[i].pairs += stripe.bins[i].pairs;
            for (std::size_t reason = 0; reason < reason_count; ++reason) {
                result.bins[i].explained[reason] += stripe.bins[i].explained[reason];
            }
        }
    }
}

CorrectionOutcome outcome_of(Correction correction, const Codependency& result,
                             const std::vector<Stripe>& stripes, double alpha) {
    const auto among = [&](std::uint64_t tests, HitList list) {
        return correct(correction, tests, alpha,
                       [&](double ln_p) { return count_up_to(stripes, list, ln_p); });
    };
    CorrectionOutcome outcome{among(result.tests, &Stripe::hits),
                              among(result.stated_tests, &Stripe::stated)};
    const auto found_anyway = count_up_to(
        stripes, &Stripe::stated, std::min(outcome.among_all.ln_p, outcome.with_prior.ln_p));
    outcome.only_with_prior = outcome.with_prior.count - found_anyway;
    return outcome;
}

/// For each stripe, the numbers of the pairs to list.
std::vector<std::vector<std::uint32_t>> chosen_pairs(const Codependency& result,
                                                     const std::vector<Stripe>& stripes,
                                                     std::size_t most) {
    std::vector<std::vector<std::uint32_t>> chosen(stripes.size());
    std::priority_queue<std::pair<float, std::ptrdiff_t>> heads;
    const auto offer = [&](std::size_t s) {
        if (const auto taken = chosen[s].size(); taken < stripes[s].hits.size()) {
            heads.emplace(strength_of(stripes[s].hits[taken]), -static_cast<std::ptrdiff_t>(s));
        }
    };
    for (std::size_t s = 0; s < stripes.size(); ++s) offer(s);
    for (; most > 0 && !heads.empty(); --most) {
        const std::size_t s = -heads.top().second;
        heads.pop();
        chosen[s].push_back(number_of(stripes[s].hits[chosen[s].size()]));
        offer(s);
    }
    double mildest = -std::numeric_limits<double>::infinity();
    for (const auto& outcome : result.corrections) {
        mildest = std::max(mildest, outcome.with_prior.ln_p);
    }
    for (std::size_t s = 0; s < stripes.size(); ++s) {
        append(chosen[s],
               mapped(hits_up_to(stripes[s].stated, least_strength_for(mildest)), number_of));
        sort_unique(chosen[s]);
    }
    return chosen;
}

std::vector<GenePair> describe_pairs(const PairScan& scan, Gene first,
                                     const std::vector<std::uint32_t>& numbers,
                                     const std::array<CorrectionOutcome, 3>& corrections) {
    const auto cutoffs = mapped(corrections, [](const CorrectionOutcome& outcome) {
        return std::pair(least_strength_for(outcome.among_all.ln_p),
                         least_strength_for(outcome.with_prior.ln_p));
    });
    std::vector<Reasons> reasons(scan.genes());
    std::vector<GenePair> pairs;
    for (const auto number : numbers) {
        GenePair pair{static_cast<Gene>(first + number / scan.genes()),
                      static_cast<Gene>(number % scan.genes())};
        if (pairs.empty() || pairs.back().a != pair.a) scan.explainer.explain(pair.a, reasons);
        pair.reasons = reasons[pair.b];
        for (const auto& screen : *scan.screens) {
            pair.z += screen.z_of(pair.screens.emplace_back(screen.between(pair.a, pair.b)));
        }
        pair.z = scan.combined(pair.z);
        const auto strength = static_cast<float>(std::abs(pair.z));
        for (std::size_t c = 0; c < cutoffs.size(); ++c) {
            pair.significant[c] = strength >= cutoffs[c].first;
            pair.significant_with_prior[c] =
                strength >= cutoffs[c].second && (pair.reasons & flag_of(Reason::stated)) != 0;
        }
        pairs.push_back(std::move(pair));
    }
    return pairs;
}

}  // namespace

std::vector<std::string> genes_in_all(const std::vector<GeneScreen>& screens) {
    auto common = screens.front().genes;
    std::ranges::sort(common);
    for (const auto& screen : screens) {
        auto own = screen.genes;
        std::ranges::sort(own);
        std::erase_if(common, [&](const std::string& gene) {
            return !std::ranges::binary_search(own, gene);
        });
    }
    return common;
}

Codependency find_codependencies(Workers& workers, const std::vector<GeneScreen>& screens,
                                 const GeneNetwork& network, const Ontology& ontology,
                                 const CodependencySettings& options) {
    Codependency result{genes_in_all(screens)};
    const auto& genes = result.genes;
    auto excluded = mapped(options.excluded, upper_case);
    std::ranges::sort(excluded);
    const bool lists_all = genes.size() * (genes.size() - 1) / 2 <= options.max_pairs;
    PairScan scan{{},
                  Explainer(genes, network, ontology, options.seed),
                  mapped(genes,
                         [&](const std::string& gene) -> std::uint8_t {
                             return std::ranges::binary_search(excluded, upper_case(gene)) ? 1 : 0;
                         }),
                  lists_all ? 0 : least_strength_for(std::log(options.alpha))};
    for (const auto& screen : screens) scan.screens.value->emplace_back(screen, genes);

    std::vector<GeneRange> ranges;
    for (Gene first = 0; first < genes.size(); first += stripe_height) {
        ranges.push_back({first, static_cast<Gene>(std::min(first + stripe_height, genes.size()))});
    }
    workers.progress().begin("stripes of gene pairs");
    OrderedMap map(workers, std::move(scan));
    const auto stripes = map(ranges);
    add_up(result, stripes);
    for (std::size_t c = 0; c < all_corrections.size(); ++c) {
        result.corrections[c] = outcome_of(all_corrections[c], result, stripes, options.alpha);
    }

    const auto chosen = chosen_pairs(result, stripes, options.max_pairs);
    std::vector<std::vector<GenePair>> pairs(stripes.size());
    workers.for_each(stripes.size(), [&](std::size_t s) {
        pairs[s] = describe_pairs(map.job(), ranges[s].begin, chosen[s], result.corrections);
    });
    for (auto& some : pairs) std::ranges::move(some, std::back_inserter(result.pairs));
    std::ranges::stable_sort(result.pairs, std::greater{},
                             [](const GenePair& pair) { return std::abs(pair.z); });
    return result;
}

JobKind codependency_job_kind() {
    return OrderedMap<PairScan>::kind();
}

}  // namespace tutti::discovery
