#include "support/cancer_data.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <set>

namespace tutti::testing {
namespace {

using namespace discovery;

constexpr Gene planted_genes = 18;
constexpr Gene all_genes = 78;

Alterations planted_cohort(std::mt19937& random) {
    Alterations cohort{std::vector<std::string>(300)};
    for (Gene gene = 0; gene < all_genes; ++gene) {
        auto& codes = cohort.genes.emplace_back(AlteredGene{fmt::format("G{:03}", gene), {}}).codes;
        std::bernoulli_distribution altered(gene < planted_genes ? 0.2 : 0.03 + 0.003 * gene);
        for (std::size_t sample = 0; sample < cohort.samples.size(); ++sample) {
            const auto earlier = std::span(cohort.genes).subspan(gene - gene % 3, gene % 3);
            const bool is_taken =
                gene < planted_genes && std::ranges::any_of(earlier, [&](const AlteredGene& other) {
                    return other.codes[sample] != 0;
                });
            codes.push_back(altered(random) && (!is_taken || random() % 10 == 0) ? 1 : 0);
        }
    }
    return cohort;
}

/// A planted triple has a target of its own, and every gene two more at random.
GeneNetwork planted_network(std::mt19937& random) {
    GeneNetwork network;
    for (Gene node = 0; node < 2 * all_genes; ++node) {
        network.names.push_back(fmt::format("G{:03}", node));
    }
    for (Gene gene = 0; gene < all_genes; ++gene) {
        if (gene < planted_genes) network.edges.push_back({gene, all_genes + gene / 3});
        for (int i = 0; i < 2; ++i) {
            network.edges.push_back(
                {gene, static_cast<Gene>((gene + 1 + random() % (2 * all_genes - 1)) %
                                         network.names.size())});
        }
    }
    return network;
}

}  // namespace

GeneScreen generated_screen(std::mt19937& random, std::size_t genes, std::size_t lines,
                            double gaps) {
    GeneScreen screen{.lines = lines};
    std::normal_distribution normal;
    std::bernoulli_distribution is_gap(gaps);
    std::vector<double> factor(lines);
    for (std::size_t gene = 0; gene < genes; ++gene) {
        screen.genes.push_back(fmt::format("G{}", gene));
        if (gene % 10 == 0) std::ranges::generate(factor, [&] { return normal(random); });
        for (const double shared : factor) {
            const double effect =
                0.1 * static_cast<double>(gene % 10) * shared + normal(random) - 0.5;
            screen.effects.push_back(is_gap(random) ? std::nan("") : effect);
        }
    }
    return screen;
}

std::string screen_text(const GeneScreen& screen) {
    std::string text;
    text.reserve(21 * screen.effects.size());
    std::size_t id = 0;
    for (const auto& gene : screen.genes) text += fmt::format(",{} ({})", gene, ++id);
    for (std::size_t line = 0; line < screen.lines; ++line) {
        text += fmt::format("\nACH-{:06}", line);
        for (std::size_t gene = 0; gene < screen.genes.size(); ++gene) {
            const double effect = screen.effects[gene * screen.lines + line];
            text += std::isnan(effect) ? "," : fmt::format(",{}", effect);
        }
    }
    text += '\n';
    return text;
}

FalseDiscoveries measure_false_discoveries(double nominal, unsigned cohorts,
                                           std::size_t permutations, QValues kind) {
    Workers workers(Workers::ThisRankOnly{1});
    FalseDiscoveries mean;
    for (unsigned seed = 0; seed < cohorts; ++seed) {
        std::mt19937 random(seed);
        const auto cohort = planted_cohort(random);
        const auto network = planted_network(random);
        const auto result = find_exclusive_groups(workers, cohort, &network,
                                                  {.permutations = permutations,
                                                   .random_runs = 10,
                                                   .q_values = kind,
                                                   .fdr = nominal,
                                                   .seed = seed});
        std::set<Gene> found;
        for (const auto& group : std::span(result.groups).first(result.selected)) {
            const auto is_planted = [&](const Member& member) {
                return member.gene < planted_genes && member.gene / 3 == group.members[0].gene / 3;
            };
            if (std::ranges::all_of(group.members, is_planted)) {
                for (const auto& member : group.members) found.insert(member.gene);
            } else {
                mean.rate += 1 / static_cast<double>(result.selected * cohorts);
            }
        }
        mean.power += static_cast<double>(found.size()) / (planted_genes * cohorts);
    }
    return mean;
}

}  // namespace tutti::testing
