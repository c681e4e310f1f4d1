#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <unordered_map>
#include <vector>

#include "knowledge/ontology.hpp"
#include "knowledge/statement.hpp"

namespace tutti {

/// The entities of some statements, numbered, with what each is under; and what follows from that
/// for agents and statements.
class Hierarchy {
public:
    using Node = std::uint32_t;

    Hierarchy(std::span<const Statement> statements, Ontology ontology);

    /// For an agent of those statements, or a bound partner.
    Node node_of(const Agent& agent) const;
    /// Itself, and those above it that the statements also name; sorted.
    std::span<const Node> lineage(Node node) const { return lineages_[node]; }
    std::size_t uses(Node node) const { return uses_[node]; }

    /// Whether the first says all that the second does. Each thing refines itself.
    bool refines(const Agent& specific, const Agent& general) const;
    bool refines(const Statement& specific, const Statement& general) const;

private:
    void add(const Agent& agent);
    bool is_within(const std::string& place, const std::string& general) const;

    Ontology ontology_;
    std::unordered_map<std::uint64_t, Node> nodes_;  ///< by a hash of the entity
    std::vector<const Reference*> entities_;         ///< null for one that has only a name
    std::vector<std::vector<Node>> lineages_;
    std::vector<std::size_t> uses_;
};

}  // namespace tutti
