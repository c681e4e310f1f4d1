#include "features/yield/estimator.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "base/core/collections.hpp"
#include "base/core/text.hpp"
#include "knowledge/edges.hpp"
#include "knowledge/statement_key.hpp"

namespace tutti::discovery {
namespace {

constexpr std::array belief_bounds{1.0, 0.99, 0.95, 0.9, 0.8, 0.7, 0.6,
                                   0.5, 0.4,  0.3,  0.2, 0.1, 0.0};

Digest pair_key(const std::string& a, const std::string& b) {
    return digest_of(std::min(a, b) + '\t' + std::max(a, b));
}

/// A human gene; or a plain name from a table, which could not say what it is.
bool is_gene(const Agent& agent, const Ontology& ontology) {
    const auto* entity = entity_of(agent);
    return entity != nullptr ? entity->space == "HGNC"
                             : agent.references.empty() && ontology.empty();
}

std::vector<std::string> gene_terms(const Agent& agent) {
    std::vector<std::string> terms;
    for (const auto* space : {"HGNC", "EGID", "UP"}) {
        if (const auto id = id_in(agent.references, space); !id.empty()) {
            terms.push_back(term_of(space, id));
        }
    }
    return terms;
}

/// What the ranking compares, side by side in memory.
struct Ranked {
    double belief;
    std::size_t mentions;
    std::string genes;
    ReadComplex* binding;
};

void accumulate(std::vector<BeliefBin>& bins) {
    std::size_t curated = 0;
    double expected = 0;
    for (auto& bin : bins) {
        if (bin.expected_new() > 0) {
            curated += bin.missing;
            expected += bin.expected_new();
        }
        bin.curated_so_far = curated;
        bin.expected_so_far = expected;
    }
}

}  // namespace

std::string YieldEstimator::name_of(Agent agent) const {
    ontology_.rename(agent);
    return std::move(agent.name);
}

void YieldEstimator::add_known(const Statement& statement) {
    // Another species' protein may have a human gene's symbol.
    const auto is_human = [&](const Agent& agent) {
        return ontology_.empty() || is_gene(agent, ontology_);
    };
    if (statement.type != StatementType::complex ||
        !std::ranges::all_of(statement.objects, is_human)) {
        return;
    }
    std::vector<std::string> names;
    for (const auto& agent : statement.objects) {
        auto name = name_of(agent);
        for (const auto& term : gene_terms(agent)) known_names_.try_emplace(term, name);
        for (const auto& other : names) known_.push_back(pair_key(name, other));
        names.push_back(std::move(name));
    }
}

void YieldEstimator::sort_known() {
    if (!std::exchange(is_sorted_, true)) sort_unique(known_);
}

void YieldEstimator::add(const Statement& statement) {
    sort_known();
    const auto was_read = [](const Evidence& one) {
        return !one.negated && !is_database(one.source);
    };
    if (statement.type != StatementType::complex || statement.objects.size() < 2 ||
        is_denied(statement) ||
        !std::ranges::all_of(statement.objects,
                             [&](const Agent& agent) { return is_gene(agent, ontology_); }) ||
        (sources_ == EvidenceSources::read && std::ranges::none_of(statement.evidence, was_read))) {
        return;
    }
    const auto [entry, is_new] = bindings_.try_emplace(statement_key(statement));
    auto& binding = entry->second;
    binding.belief = std::max(binding.belief, statement.belief.value_or(0));
    std::vector<std::string_view> papers;
    for (const auto& one : statement.evidence) {
        if (one.negated) continue;
        ++binding.mentions;
        if (!paper_of(one).empty()) papers.push_back(paper_of(one));
    }
    sort_unique(papers);
    binding.papers = std::max(binding.papers, papers.size());
    if (!is_new) {
        ++repeats_;
        return;
    }
    binding.genes = mapped(statement.objects, [&](const Agent& agent) { return name_of(agent); });
    std::ranges::sort(binding.genes);
    binding.is_known = is_known(statement.objects);
    if (binding.is_known) return;
    binding.statement = describe(statement);
    binding.citation = citations_of(statement).front();
}

bool YieldEstimator::is_known(const std::vector<Agent>& agents) const {
    const auto genes = mapped(agents, [&](const Agent& agent) {
        for (const auto& term : gene_terms(agent)) {
            if (const auto found = known_names_.find(term); found != known_names_.end()) {
                return found->second;
            }
        }
        return name_of(agent);
    });
    for (std::size_t i = 0; i < genes.size(); ++i) {
        for (std::size_t j = 0; j < i; ++j) {
            if (!std::ranges::binary_search(known_, pair_key(genes[i], genes[j]))) return false;
        }
    }
    return true;
}

CurationYield YieldEstimator::finish() && {
    sort_known();
    CurationYield result{.known_pairs = known_.size(), .repeats = repeats_};
    for (std::size_t i = 1; i < belief_bounds.size(); ++i) {
        result.bins.push_back({belief_bounds[i], belief_bounds[i - 1]});
    }
    // In order of key, so that sums and ties do not depend on the order of the input.
    std::vector<std::pair<Digest, ReadComplex*>> by_key;
    by_key.reserve(bindings_.size());
    for (auto& [key, binding] : bindings_) by_key.emplace_back(key, &binding);
    std::ranges::sort(by_key);
    std::vector<Ranked> missing;
    for (const auto& entry : by_key) {
        const auto& binding = *entry.second;
        if (binding.belief < filter_.min_belief ||
            std::max<std::size_t>(binding.mentions, 1) < filter_.min_mentions) {
            continue;
        }
        auto& bin = *std::find_if(result.bins.begin(), result.bins.end() - 1,
                                  [&](const BeliefBin& one) { return binding.belief > one.low; });
        bin.belief_sum += binding.belief;
        if (binding.is_known) {
            ++bin.known;
            ++result.known;
        } else {
            ++bin.missing;
            missing.push_back(
                {binding.belief, binding.mentions, joined(binding.genes, {"\0", 1}), entry.second});
        }
    }
    accumulate(result.bins);
    std::ranges::stable_sort(missing, [](const Ranked& a, const Ranked& b) {
        return std::tie(b.belief, b.mentions, a.genes) < std::tie(a.belief, a.mentions, b.genes);
    });
    result.missing = mapped(missing, [](const Ranked& one) { return std::move(*one.binding); });
    return result;
}

}  // namespace tutti::discovery
