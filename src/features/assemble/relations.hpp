#pragma once

#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "base/parallel/workers.hpp"
#include "features/assemble/hierarchy.hpp"

// Both searches look up candidates in an index, and so take time in step with what they find.
namespace tutti {

/// Places in a list of statements.
using StatementPair = std::pair<std::uint32_t, std::uint32_t>;

/// Every pair of a statement and a more general one that it refines; sorted.
std::vector<StatementPair> find_refinements(const Workers& workers,
                                            std::span<const Statement> statements,
                                            const Hierarchy& hierarchy);

/// Pairs that say opposite things of related agents, the positive one first; sorted.
std::vector<StatementPair> find_contradictions(const Workers& workers,
                                               std::span<const Statement> statements,
                                               const Hierarchy& hierarchy);

/// The test that `find_contradictions` puts its candidates to.
bool contradicts(const Statement& positive, const Statement& negative, const Hierarchy& hierarchy);

}  // namespace tutti
