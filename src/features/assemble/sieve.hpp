#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <unordered_map>

#include "features/assemble/steps.hpp"
#include "knowledge/statement.hpp"

namespace tutti {

/// How often a short name with several meanings was settled by a definition, and how often not.
struct NameCount {
    std::uint64_t resolved = 0;
    std::uint64_t flagged = 0;

    void fields(auto&& visit) { visit(resolved, flagged); }
};

/// By the text and the name that it was given.
using AmbiguousNames = std::map<std::pair<std::string, std::string>, NameCount>;

using AgentsByText = std::map<std::string, Agent, std::less<>>;

/// The steps that ground, correct or drop one statement at a time. It counts what it does, so each
/// thread needs its own.
class Sieve {
public:
    ByStep<StepCount> counts;
    AmbiguousNames ambiguous_names;

    /// `whole_agents` is that part of the ontology, parsed.
    Sieve(const ByStep<bool>& steps, Ontology ontology, AgentsByText whole_agents = {});

    /// The step that drops it, if one does.
    std::optional<Step> apply(Statement& statement);

private:
    enum class Outcome : std::uint8_t { kept, changed, dropped };

    struct Grounded {
        std::string name;
        References references;
        bool is_other_entity;
    };

    Outcome apply(Step step, Statement& statement);
    bool passes(Step filter, const Agent& agent) const;
    Outcome ground(Statement& statement);
    /// Returns whether its entity changed.
    bool ground(Agent& agent);
    Outcome shed_partners(Statement& statement) const;

    ByStep<bool> steps_;
    Ontology ontology_;
    AgentsByText whole_agents_;
    /// A corpus names few agents many times. By a hash of the name and ids that they came with.
    std::unordered_map<std::uint64_t, Grounded> grounded_;
};

}  // namespace tutti
