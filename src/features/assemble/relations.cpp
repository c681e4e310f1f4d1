#include "features/assemble/relations.hpp"

#include <algorithm>
#include <functional>

#include "base/core/collections.hpp"
#include "knowledge/statement_key.hpp"

namespace tutti {
namespace {

using Node = Hierarchy::Node;
using Key = std::uint64_t;
using Keys = std::vector<Key>;

constexpr Node nobody = ~Node{};

/// Keys may collide, since every candidate is tested.
template <class... Parts>
Key key_of(Parts... parts) {
    const std::array<std::uint64_t, sizeof...(Parts)> words{static_cast<std::uint64_t>(parts)...};
    return hash_of({reinterpret_cast<const char*>(words.data()), sizeof words});
}

/// Files each statement under the keys that `filed` gives, and pairs each with those that it finds
/// under the keys that `sought` gives and that `accepts` passes.
std::vector<StatementPair> search(
    const Workers& workers, std::span<const Statement> statements,
    const std::function<Keys(const Statement&)>& filed,
    const std::function<Keys(const Statement&)>& sought,
    const std::function<bool(const Statement&, const Statement&)>& accepts) {
    std::vector<Keys> keys(statements.size());
    workers.for_each(statements.size(), [&](std::size_t i) { keys[i] = filed(statements[i]); });
    std::vector<std::pair<Key, std::uint32_t>> index;
    for (std::size_t i = 0; i < keys.size(); ++i) {
        for (const auto key : keys[i]) index.emplace_back(key, i);
    }
    std::ranges::sort(index);

    std::vector<std::vector<std::uint32_t>> found(statements.size());
    workers.for_each(statements.size(), [&](std::size_t i) {
        auto& others = found[i];
        for (const auto key : sought(statements[i])) {
            for (auto at = rank_in(index, {key, 0}); at < index.size() && index[at].first == key;
                 ++at) {
                if (index[at].second != i) others.push_back(index[at].second);
            }
        }
        sort_unique(others);
        std::erase_if(others, [&](std::uint32_t other) {
            return !accepts(statements[i], statements[other]);
        });
        others.shrink_to_fit();
    });
    std::vector<StatementPair> pairs;
    for (std::size_t i = 0; i < found.size(); ++i) {
        for (const auto other : found[i]) pairs.emplace_back(i, other);
    }
    return pairs;
}

/// A general statement is filed under its subject, its two rarest other entities and one detail,
/// all of which a specific one must share or be under. The search is thus at most quadratic in the
/// members of a complex, and the many sites or mutants of one protein are not all compared.
class RefinementKeys {
public:
    explicit RefinementKeys(const Hierarchy& hierarchy) : hierarchy_(hierarchy) {}

    Keys filed(const Statement& general) const {
        auto members = members_of(general);
        std::ranges::sort(members, {}, [&](Node node) { return hierarchy_.uses(node); });
        members.resize(2, nobody);
        return {key_of(shape_of(general),
                       general.subject ? hierarchy_.node_of(*general.subject) : nobody,
                       std::min(members[0], members[1]), std::max(members[0], members[1]),
                       details_of(general, false).back())};
    }

    Keys sought(const Statement& specific) const {
        std::vector subjects{nobody};
        if (specific.subject) {
            append(subjects, hierarchy_.lineage(hierarchy_.node_of(*specific.subject)));
        }
        const auto details = details_of(specific, true);
        const auto shape = shape_of(specific);
        Keys keys;
        for (const auto& [low, high] : pairs_above(members_of(specific))) {
            for (const auto subject : subjects) {
                for (const auto detail : details) {
                    keys.push_back(key_of(shape, subject, low, high, detail));
                }
            }
        }
        return keys;
    }

private:
    static Key shape_of(const Statement& statement) {
        return key_of(statement.type, statement.modification, statement.objects.size(),
                      statement.products.size());
    }

    std::vector<Node> members_of(const Statement& statement) const {
        const auto node_of = [&](const Agent& agent) { return hierarchy_.node_of(agent); };
        auto members = mapped(statement.objects, node_of);
        append(members, mapped(statement.products, node_of));
        return members;
    }

    std::vector<std::pair<Node, Node>> pairs_above(const std::vector<Node>& members) const {
        std::vector<std::pair<Node, Node>> pairs;
        for (std::size_t i = 0; i < members.size(); ++i) {
            for (const auto a : hierarchy_.lineage(members[i])) {
                if (members.size() == 1) pairs.emplace_back(a, nobody);
                for (const auto other : std::span(members).first(i)) {
                    for (const auto b : hierarchy_.lineage(other)) {
                        pairs.emplace_back(std::minmax(a, b));
                    }
                }
            }
        }
        sort_unique(pairs);
        return pairs;
    }

    /// None, then each bound partner, then each position.
    Keys details_of(const Statement& statement, bool with_lineages) const {
        Keys details{0};
        Keys positions;
        const auto add = [&](const std::string& position) {
            if (!position.empty()) positions.push_back(hash_of(position));
        };
        add(statement.site.position);
        for_each_agent(statement, [&](const Agent& agent) {
            for (const auto& one : agent.modifications) add(one.site.position);
            for (const auto& one : agent.mutations) add(one.position);
            for (const auto& partner : agent.partners) {
                const auto own = hierarchy_.node_of(partner.agent);
                for (const auto node :
                     with_lineages ? hierarchy_.lineage(own) : std::span(&own, 1)) {
                    details.push_back(key_of(node));
                }
            }
        });
        append(details, positions);
        return details;
    }

    const Hierarchy& hierarchy_;
};

/// The type that contradicts a positive statement.
std::optional<StatementType> opposite_of(const Statement& statement) {
    switch (statement.type) {
        using enum StatementType;
        case modification:
            return demodification;
        case activation:
            return inhibition;
        case increase_amount:
            return decrease_amount;
        case active_form:
            return statement.activity.is_active ? std::optional(active_form) : std::nullopt;
        default:
            return std::nullopt;
    }
}

/// Either entity of a role may be the higher. So a statement is filed under each role's own node
/// and under those above it, each marked as which it is; and looks for its own node among the
/// others' higher ones, and for its whole lineage among their own.
Keys contradiction_keys(const Statement& statement, StatementType type, bool is_sought,
                        const Hierarchy& hierarchy) {
    if (!statement.subject && type != StatementType::active_form) return {};
    const auto marks_of = [&](const Agent& agent) {
        const auto own = hierarchy.node_of(agent);
        Keys marks;
        for (const auto node : hierarchy.lineage(own)) {
            marks.push_back(key_of(node, !is_sought && node != own));
        }
        if (is_sought) marks.push_back(key_of(own, true));
        return marks;
    };
    const auto objects = marks_of(statement.objects.front());
    Keys keys;
    for (const auto subject : statement.subject ? marks_of(*statement.subject) : Keys{0}) {
        for (const auto object : objects) {
            keys.push_back(key_of(type, statement.modification, hash_of(statement.site.position),
                                  subject, object));
        }
    }
    return keys;
}

bool are_related(const Agent& a, const Agent& b, const Hierarchy& hierarchy) {
    return hierarchy.node_of(a) == hierarchy.node_of(b) || hierarchy.refines(a, b) ||
           hierarchy.refines(b, a);
}

std::string states_of(Agent agent) {
    agent.name.clear();
    agent.references.clear();
    return agent_key(agent);
}

}  // namespace

std::vector<StatementPair> find_refinements(const Workers& workers,
                                            std::span<const Statement> statements,
                                            const Hierarchy& hierarchy) {
    const RefinementKeys keys(hierarchy);
    return search(
        workers, statements, [&](const Statement& general) { return keys.filed(general); },
        [&](const Statement& specific) { return keys.sought(specific); },
        [&](const Statement& specific, const Statement& general) {
            // Duplicates that were left unmerged refine each other.
            const auto refines = [&](const Statement& a, const Statement& b) {
                return hierarchy.refines(a, b);
            };
            return refines(specific, general) && !refines(general, specific);
        });
}

bool contradicts(const Statement& positive, const Statement& negative, const Hierarchy& hierarchy) {
    if (opposite_of(positive) != negative.type || positive.modification != negative.modification ||
        positive.site != negative.site) {
        return false;
    }
    const auto& a = positive.objects.front();
    const auto& b = negative.objects.front();
    if (positive.type == StatementType::active_form) {
        return negative.activity == Activity{positive.activity.type, false} &&
               are_related(a, b, hierarchy) && states_of(a) == states_of(b);
    }
    return positive.subject && negative.subject &&
           are_related(*positive.subject, *negative.subject, hierarchy) &&
           are_related(a, b, hierarchy);
}

std::vector<StatementPair> find_contradictions(const Workers& workers,
                                               std::span<const Statement> statements,
                                               const Hierarchy& hierarchy) {
    using enum StatementType;
    const auto keys_of = [&](const Statement& statement, StatementType type, bool is_sought) {
        auto keys = contradiction_keys(statement, type, is_sought, hierarchy);
        if (type != active_form) return keys;
        const auto states = hash_of(states_of(statement.objects.front()));
        return mapped(keys, [&](Key key) { return key_of(key, states); });
    };
    return search(
        workers, statements,
        [&](const Statement& one) {
            const bool is_negative = one.type == demodification || one.type == inhibition ||
                                     one.type == decrease_amount ||
                                     (one.type == active_form && !one.activity.is_active);
            return is_negative ? keys_of(one, one.type, false) : Keys();
        },
        [&](const Statement& one) {
            const auto type = opposite_of(one);
            return type ? keys_of(one, *type, true) : Keys();
        },
        [&](const Statement& positive, const Statement& negative) {
            return contradicts(positive, negative, hierarchy);
        });
}

}  // namespace tutti
