#include "features/mutex/cohort.hpp"

#include <algorithm>
#include <numeric>
#include <unordered_map>

#include "base/core/text.hpp"

namespace tutti::discovery {
namespace {

constexpr Gene nowhere = ~Gene{};
constexpr std::size_t most_stored_tails = std::size_t{1} << 27U;

}  // namespace

std::size_t AlteredGene::altered() const {
    return codes.size() - std::ranges::count(codes, 0);
}

Cohort::Cohort(const Alterations& alterations, const GeneNetwork* network) {
    if (network != nullptr) {
        take_network(alterations, *network);
    } else {
        original_genes.resize(alterations.genes.size());
        std::iota(original_genes.begin(), original_genes.end(), 0);
    }
    take_rows(alterations);
    list_tails();
}

void Cohort::take_network(const Alterations& alterations, const GeneNetwork& network) {
    std::unordered_map<std::string_view, Gene> linked;
    for (const auto& edge : network.edges) {
        for (const auto node : {edge.source, edge.target}) {
            linked.try_emplace(network.names[node], node);
        }
    }
    std::vector<Gene> places(network.names.size(), nowhere);
    const auto place = [&](Gene node) {
        if (places[node] == nowhere) {
            places[node] = network_nodes.size();
            network_nodes.push_back(node);
        }
        return places[node];
    };
    for (Gene gene = 0; gene < alterations.genes.size(); ++gene) {
        const auto found = linked.find(upper_case(alterations.genes[gene].name));
        if (found == linked.end()) continue;
        place(found->second);
        original_genes.push_back(gene);
    }
    std::vector<std::pair<Gene, Gene>> by_target;
    for (const auto& edge : network.edges) {
        if (const auto source = places[edge.source]; source < original_genes.size()) {
            by_target.emplace_back(place(edge.target), source);
        }
    }
    std::ranges::sort(by_target);
    targets_ = BitRows(original_genes.size(), network_nodes.size());
    regulator_starts_.resize(network_nodes.size() + 1);
    for (const auto& [target, source] : by_target) {
        set(targets_[source], target);
        regulators_.push_back(source);
        ++regulator_starts_[target + 1];
    }
    std::partial_sum(regulator_starts_.begin(), regulator_starts_.end(), regulator_starts_.begin());
}

void Cohort::take_rows(const Alterations& alterations) {
    auto tissues = alterations.tissues;
    tissues.resize(alterations.samples.size());
    auto order = indices(tissues.size());
    std::ranges::stable_sort(order, {}, [&](std::size_t sample) { return tissues[sample]; });
    for (std::uint32_t i = 1; i <= order.size(); ++i) {
        if (i == order.size() || tissues[order[i]] != tissues[order[i - 1]]) {
            tissue_ends.push_back(i);
        }
    }
    rows = BitRows(original_genes.size(), order.size());
    for (Gene gene = 0; gene < original_genes.size(); ++gene) {
        const auto& given = alterations.genes[original_genes[gene]];
        counts.push_back(given.altered());
        std::size_t sample = 0;
        for (const auto end : tissue_ends) {
            auto& count = counts_by_tissue_.emplace_back();
            for (; sample < end; ++sample) {
                if (given.codes[order[sample]] == 0) continue;
                set(rows[gene], sample);
                ++count;
            }
        }
    }
}

void Cohort::list_tails() {
    auto distinct = counts;
    sort_unique(distinct);
    overlaps_ = Hypergeometric(samples());
    tail_starts_ =
        mapped(counts, [&](auto count) { return rank_in(distinct, count) * (samples() + 1); });
    tails_ = std::vector<std::atomic<const double*>>(distinct.size() * (samples() + 1));
}

double Cohort::new_tail(Gene gene, std::uint32_t others, std::uint32_t both) const {
    auto tails = overlaps_.lower_tails(counts[gene], others);
    const double answer = tails[both];
    const std::lock_guard lock(storing_);
    if (stored_size_ < most_stored_tails) {
        stored_size_ += tails.size();
        tails_[tail_starts_[gene] + others].store(stored_.emplace_back(std::move(tails)).data(),
                                                  std::memory_order_release);
    }
    return answer;
}

std::vector<Word> Cohort::common_targets(std::span<const Gene> members) const {
    std::vector<Word> common(targets_.width(), ~Word{});
    std::vector<Word> reached(common.size());
    for (const auto member : members) {
        std::ranges::fill(reached, 0);
        set(reached, member);
        for (unsigned followed = 0, before = 1; followed != before;) {
            before = followed;
            for (std::size_t i = 0; i < members.size(); ++i) {
                if ((followed >> i & 1U) != 0 || !has(reached, members[i])) continue;
                followed |= 1U << i;
                unite(reached, targets_[members[i]]);
            }
        }
        for (std::size_t w = 0; w < common.size(); ++w) common[w] &= reached[w];
    }
    return common;
}

std::vector<Gene> Cohort::neighbours(std::span<const Gene> members) const {
    std::vector<Word> near(divide_up(genes(), 64));
    const auto add = [&](std::size_t node) {
        if (node < genes()) set(near, node);
        for (auto i = regulator_starts_[node]; i < regulator_starts_[node + 1]; ++i) {
            set(near, regulators_[i]);
        }
    };
    for_each_bit(common_targets(members), add);
    std::ranges::for_each(members, add);
    std::vector<Gene> found;
    for_each_bit(near, [&](Gene gene) { found.push_back(gene); });
    return found;
}

void Cohort::shuffle(Gene gene, RandomStream random, std::span<Word> row) const {
    std::ranges::fill(row, 0);
    const auto* count = &counts_by_tissue_[gene * tissue_ends.size()];
    std::uint32_t start = 0;
    for (const auto end : tissue_ends) {
        // Floyd's way to draw a subset.
        for (auto last = end - *count++; last < end; ++last) {
            const auto drawn = start + random.below(last - start + 1);
            set(row, has(row, drawn) ? last : drawn);
        }
        start = end;
    }
}

}  // namespace tutti::discovery
