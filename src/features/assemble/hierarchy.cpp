#include "features/assemble/hierarchy.hpp"

#include <algorithm>

#include "base/core/collections.hpp"
#include "base/core/text.hpp"
#include "knowledge/digest.hpp"

namespace tutti {
namespace {

/// Gives each general item a specific one of its own that fits it, by augmenting paths. Taking the
/// first that fits would miss matchings.
template <class Item, class Fits>
class Matching {
public:
    Matching(const std::vector<Item>& specific, const std::vector<Item>& general, const Fits& fits)
        : count_(specific.size()), general_count_(general.size()), owner_(count_, general_count_) {
        // Once for each pair, since partners within partners would else take exponential time.
        fits_.reserve(count_ * general_count_);
        for (const auto& wanted : general) {
            for (const auto& item : specific) fits_.push_back(fits(item, wanted));
        }
    }

    bool is_complete() {
        for (std::size_t wanted = 0; wanted < general_count_; ++wanted) {
            tried_.assign(count_, false);
            if (!place(wanted)) return false;
        }
        return true;
    }

private:
    bool place(std::size_t wanted) {
        for (std::size_t i = 0; i < count_; ++i) {
            if (tried_[i] || !fits_[wanted * count_ + i]) continue;
            tried_[i] = true;
            if (owner_[i] != general_count_ && !place(owner_[i])) continue;
            owner_[i] = wanted;
            return true;
        }
        return false;
    }

    std::size_t count_;
    std::size_t general_count_;
    std::vector<std::size_t> owner_;
    std::vector<bool> fits_;
    std::vector<bool> tried_;
};

template <class Item, class Fits>
bool each_has_its_own(const std::vector<Item>& specific, const std::vector<Item>& general,
                      const Fits& fits) {
    if (general.empty() || general.size() > specific.size()) return general.empty();
    if (specific.size() == 1) return fits(specific.front(), general.front());
    return Matching<Item, Fits>(specific, general, fits).is_complete();
}

std::uint64_t entity_hash(const Reference& entity) {
    return hash_of(entity.id, hash_of(entity.space));
}

std::uint64_t entity_hash(const Agent& agent) {
    const auto* entity = entity_of(agent);
    return entity != nullptr ? entity_hash(*entity) : hash_of(agent.name);
}

template <class Value>
bool is_equal_if_given(const Value& specific, const Value& general) {
    return general == Value{} || specific == general;
}

bool site_refines(const Site& specific, const Site& general) {
    return is_equal_if_given(specific.residue, general.residue) &&
           is_equal_if_given(specific.position, general.position);
}

bool modification_refines(const Modification& specific, const Modification& general) {
    return specific.is_modified == general.is_modified &&
           site_refines(specific.site, general.site) &&
           (general.type == ModificationType::any || specific.type == general.type);
}

bool mutation_refines(const Mutation& specific, const Mutation& general) {
    return is_equal_if_given(specific.position, general.position) &&
           is_equal_if_given(specific.from, general.from) &&
           is_equal_if_given(specific.to, general.to);
}

bool activity_refines(const Activity& specific, const Activity& general) {
    if (specific.is_active != general.is_active) return false;
    if (specific.type == general.type) return true;
    const bool is_catalytic =
        is_one_of(specific.type, {"catalytic", "kinase", "phosphatase", "gef", "gap"});
    if (general.type == "catalytic") return is_catalytic;
    return general.type == "activity" &&
           (is_catalytic || is_one_of(specific.type, {"transcription", "gtpbound"}));
}

}  // namespace

Hierarchy::Hierarchy(std::span<const Statement> statements, Ontology ontology)
    : ontology_(std::move(ontology)) {
    for (const auto& statement : statements) {
        for_each_agent(statement, [&](const Agent& agent) { add(agent); });
    }
    lineages_ = mapped(indices(entities_.size()), [&](std::size_t node) {
        std::vector<Node> lineage(1, node);
        const auto* entity = entities_[node];
        if (entity == nullptr) return lineage;
        for (const auto& term : ontology_.ancestors(term_of(entity->space, entity->id))) {
            const auto found = nodes_.find(entity_hash(reference_of(term)));
            if (found != nodes_.end()) lineage.push_back(found->second);
        }
        std::ranges::sort(lineage);
        return lineage;
    });
}

void Hierarchy::add(const Agent& agent) {
    const auto [entry, is_new] = nodes_.try_emplace(entity_hash(agent), nodes_.size());
    if (is_new) {
        entities_.push_back(entity_of(agent));
        uses_.push_back(0);
    }
    ++uses_[entry->second];
    for (const auto& partner : agent.partners) add(partner.agent);
}

Hierarchy::Node Hierarchy::node_of(const Agent& agent) const {
    return nodes_.at(entity_hash(agent));
}

bool Hierarchy::is_within(const std::string& place, const std::string& general) const {
    if (is_equal_if_given(place, general)) return true;
    const auto& ids = ontology_[Ontology::Part::locations];
    if (place.empty() || ids.first(general).empty()) return false;
    return std::ranges::count(ontology_.ancestors(term_of("GO", ids.first(place))),
                              term_of("GO", ids.first(general))) > 0;
}

bool Hierarchy::refines(const Agent& specific, const Agent& general) const {
    const auto partner_refines = [&](const Partner& a, const Partner& b) {
        return a.is_bound == b.is_bound && refines(a.agent, b.agent);
    };
    return (!general.activity ||
            (specific.activity && activity_refines(*specific.activity, *general.activity))) &&
           each_has_its_own(specific.modifications, general.modifications, modification_refines) &&
           each_has_its_own(specific.mutations, general.mutations, mutation_refines) &&
           is_within(specific.location, general.location) &&
           std::ranges::binary_search(lineage(node_of(specific)), node_of(general)) &&
           each_has_its_own(specific.partners, general.partners, partner_refines);
}

bool Hierarchy::refines(const Statement& specific, const Statement& general) const {
    const auto lists_match = [&](const std::vector<Agent>& a, const std::vector<Agent>& b) {
        return a.size() == b.size() &&
               each_has_its_own(
                   a, b, [&](const Agent& low, const Agent& high) { return refines(low, high); });
    };
    return specific.type == general.type && specific.modification == general.modification &&
           site_refines(specific.site, general.site) &&
           activity_refines(specific.activity, general.activity) &&
           is_within(specific.from_location, general.from_location) &&
           is_within(specific.to_location, general.to_location) &&
           (!general.subject ||
            (specific.subject && refines(*specific.subject, *general.subject))) &&
           lists_match(specific.objects, general.objects) &&
           lists_match(specific.products, general.products);
}

}  // namespace tutti
