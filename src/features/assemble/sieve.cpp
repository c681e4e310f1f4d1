#include "features/assemble/sieve.hpp"

#include <algorithm>

#include "features/assemble/grounding.hpp"
#include "knowledge/edges.hpp"
#include "knowledge/statement_key.hpp"

namespace tutti {
namespace {

bool is_hypothesis(const Statement& statement) {
    return !statement.evidence.empty() &&
           std::ranges::all_of(statement.evidence, &Evidence::hypothesis);
}

}  // namespace

Sieve::Sieve(const ByStep<bool>& steps, Ontology ontology, AgentsByText whole_agents)
    : steps_(steps), ontology_(std::move(ontology)), whole_agents_(std::move(whole_agents)) {}

std::optional<Step> Sieve::apply(Statement& statement) {
    for (const auto step : all_steps) {
        if (step == Step::duplicates) break;
        const auto outcome = steps_[step] ? apply(step, statement) : Outcome::kept;
        if (outcome == Outcome::changed) ++counts[step].changed;
        if (outcome != Outcome::dropped) continue;
        ++counts[step].removed;
        return step;
    }
    return std::nullopt;
}

Sieve::Outcome Sieve::apply(Step step, Statement& statement) {
    bool keeps = true;
    switch (step) {
        case Step::hypotheses:
            keeps = !is_hypothesis(statement);
            break;
        case Step::negations:
            keeps = !is_denied(statement);
            break;
        case Step::grounding:
            return ground(statement);
        case Step::ambiguity:
            return settle_short_names(statement, ontology_, ambiguous_names) ? Outcome::changed
                                                                             : Outcome::kept;
        case Step::partners:
            return shed_partners(statement);
        case Step::sites: {
            const auto check = check_sites(statement, ontology_);
            if (check == SiteCheck::corrected) return Outcome::changed;
            keeps = check == SiteCheck::valid;
            break;
        }
        default:
            for_each_agent_and_partner(
                statement, [&](const Agent& agent) { keeps = keeps && passes(step, agent); });
    }
    return keeps ? Outcome::kept : Outcome::dropped;
}

bool Sieve::passes(Step filter, const Agent& agent) const {
    const auto has = [&](std::string_view space) {
        return !id_in(agent.references, space).empty();
    };
    if (filter == Step::genes) return has("HGNC") || has("UP") || has("FPLX");
    if (filter == Step::families) return has("HGNC") || has("UP");
    if (filter == Step::human) {
        const auto protein = id_in(agent.references, "UP");
        return protein.empty() || ontology_[Ontology::Part::organisms].first(
                                      protein.substr(0, protein.find('-'))) == "9606";
    }
    return std::ranges::any_of(agent.references,
                               [](const Reference& one) { return !one.space.starts_with("TEXT"); });
}

Sieve::Outcome Sieve::ground(Statement& statement) {
    bool is_ignored = false;
    for_each_agent(statement, [&](const Agent& agent) {
        is_ignored = is_ignored || has_ignored_text(agent, ontology_);
    });
    if (is_ignored) return Outcome::dropped;

    bool changed = false;
    for_each_agent_and_partner(statement,
                               [&](Agent& agent) { changed = ground(agent) || changed; });
    return changed ? Outcome::changed : Outcome::kept;
}

bool Sieve::ground(Agent& agent) {
    constexpr std::size_t most_remembered = 100'000;
    auto hash = hash_of(agent.name);
    bool is_replaced_whole = false;
    for (const auto& [space, id] : agent.references) {
        hash = hash_of(id, hash_of(space, hash));
        is_replaced_whole =
            is_replaced_whole || (space.starts_with("TEXT") && whole_agents_.contains(id));
    }
    if (const auto found = grounded_.find(hash); found != grounded_.end()) {
        agent.name = found->second.name;
        agent.references = found->second.references;
        return found->second.is_other_entity;
    }
    const auto before = entity_term(agent);
    ground_agent(agent, ontology_, whole_agents_);
    const bool is_other_entity = entity_term(agent) != before;
    if (!is_replaced_whole && grounded_.size() < most_remembered) {
        grounded_[hash] = {agent.name, agent.references, is_other_entity};
    }
    return is_other_entity;
}

Sieve::Outcome Sieve::shed_partners(Statement& statement) const {
    const auto fails = [&](const Partner& partner) {
        return std::ranges::any_of(
            std::array{Step::grounded, Step::genes, Step::families, Step::human},
            [&](Step filter) { return steps_[filter] && !passes(filter, partner.agent); });
    };
    std::size_t shed = 0;
    for_each_agent(statement, [&](Agent& agent) { shed += std::erase_if(agent.partners, fails); });
    return shed > 0 ? Outcome::changed : Outcome::kept;
}

}  // namespace tutti
