#include "features/extend/method/event_class.hpp"

#include <algorithm>

#include "base/core/collections.hpp"
#include "base/core/name_key.hpp"

namespace tutti {
namespace {

/// How an event's context compares with the model's. Later values outweigh earlier ones.
enum class ContextNews : std::uint8_t { no_news, adds, conflicts };

/// A compartment may be given by name or by id, and agrees if either does.
ContextNews compare(const std::vector<std::string>& reported,
                    const std::vector<std::string>& modelled) {
    if (reported.empty()) return ContextNews::no_news;
    if (modelled.empty()) return ContextNews::adds;
    return std::ranges::find_first_of(reported, modelled) == reported.end() ? ContextNews::conflicts
                                                                            : ContextNews::no_news;
}

ContextNews compare(const Event& event, const Identity& regulator, const Identity& target) {
    return std::max({compare(event.regulator.compartment, regulator.compartment),
                     compare(event.regulated.compartment, target.compartment),
                     compare(event.cell_line, target.cell_line)});
}

EventClass class_of_same_edge(ContextNews context, bool reported_direct, bool modelled_direct) {
    if (context == ContextNews::conflicts) return EventClass::attribute_contradiction;
    if (reported_direct != modelled_direct) {
        return reported_direct ? EventClass::specification : EventClass::indirect_corroboration;
    }
    return context == ContextNews::adds ? EventClass::specification : EventClass::corroboration;
}

}  // namespace

EventCategory category_of(EventClass kind) {
    if (kind < EventClass::direction_contradiction) return EventCategory::corroboration;
    if (kind < EventClass::internal_extension) return EventCategory::contradiction;
    return kind < EventClass::direction_mismatch ? EventCategory::extension
                                                 : EventCategory::flagged;
}

std::string_view name_of(EventClass kind) {
    constexpr std::array names{
        "corroboration",           "indirect corroboration",  "path corroboration",
        "specification",           "direction contradiction", "sign contradiction",
        "attribute contradiction", "internal extension",      "hanging extension",
        "full extension",          "direction mismatch",      "path mismatch",
        "self-regulation"};
    return names.at(static_cast<std::size_t>(kind));
}

std::string_view name_of(EventCategory category) {
    constexpr std::array names{"corroboration", "contradiction", "extension", "flagged"};
    return names.at(static_cast<std::size_t>(category));
}

EventClassifier::EventClassifier(const ModelFamily& family)
    : family_(family), regulators_(mapped(family.baseline.elements, [&](const Element& element) {
          return signed_regulators_of(family.baseline, element);
      })) {}

bool EventClassifier::has_edge(ElementId regulator, ElementId target, Sign sign) const {
    return !family_.is_new(target) &&
           std::ranges::binary_search(regulators_[target], SignedRegulator{regulator, sign});
}

bool EventClassifier::is_direct(ElementId regulator, ElementId target) const {
    return std::ranges::count(family_[target].identity.indirect_regulators,
                              family_[regulator].variable) == 0;
}

BySign<bool> EventClassifier::path_signs(ElementId from, ElementId to) {
    auto& signs = paths_into_[to];
    if (!signs.empty()) return signs[from];

    // Breadth first against the edges, so that only shortest paths lend their signs.
    signs.resize(regulators_.size());
    std::vector<std::optional<std::size_t>> distance(regulators_.size());
    signs[to].positive = true;
    distance[to] = 0;
    std::vector queue{to};
    for (std::size_t next = 0; next < queue.size(); ++next) {
        const auto target = queue[next];
        const auto further = distance[target].value() + 1;
        for (const auto [regulator, sign] : regulators_[target]) {
            if (!distance[regulator]) queue.push_back(regulator);
            if (distance[regulator].value_or(further) != further) continue;
            distance[regulator] = further;
            signs[regulator][sign] = signs[regulator][sign] || signs[target].positive;
            signs[regulator][opposite(sign)] =
                signs[regulator][opposite(sign)] || signs[target].negative;
        }
    }
    return signs[from];
}

EventClass EventClassifier::classify(const Edge& edge, const Event& event) {
    const auto from = edge.regulator;
    const auto to = edge.target;
    if (family_.is_new(from) && family_.is_new(to)) return EventClass::full_extension;
    if (family_.is_new(from) || family_.is_new(to)) return EventClass::hanging_extension;

    const auto context = compare(event, family_[from].identity, family_[to].identity);
    if (has_edge(from, to, edge.sign)) {
        return class_of_same_edge(context, event.direct, is_direct(from, to));
    }
    if (has_edge(from, to, opposite(edge.sign))) return EventClass::sign_contradiction;
    if (has_edge(to, from, Sign::positive) || has_edge(to, from, Sign::negative)) {
        const bool mismatch = is_direct(to, from) && context != ContextNews::conflicts;
        return mismatch ? EventClass::direction_mismatch : EventClass::direction_contradiction;
    }
    if (from == to) return EventClass::self_regulation;

    const auto exists = [](BySign<bool> signs) { return signs.positive || signs.negative; };
    const auto forward = path_signs(from, to);
    if (!exists(forward)) {
        return exists(path_signs(to, from)) ? EventClass::path_mismatch
                                            : EventClass::internal_extension;
    }
    if (event.direct) return EventClass::internal_extension;
    return forward[edge.sign] && context != ContextNews::conflicts ? EventClass::path_corroboration
                                                                   : EventClass::path_mismatch;
}

}  // namespace tutti
