#include "base/core/collections.hpp"
#include "base/core/text.hpp"
#include "features/read/reader/reading.hpp"
#include "features/read/reader/residues.hpp"

namespace tutti::reading {
namespace {

struct Change {
    ModificationType type;
    bool is_added;
};

/// Absent for hydrolysis, which no statement expresses.
std::optional<Change> change_named(std::string_view name) {
    if (name.starts_with("Auto")) name.remove_prefix(4);
    const bool is_removal = name.starts_with("De");
    const auto type = modification_named(lower_case(name.substr(is_removal ? 2 : 0)));
    if (!type) return std::nullopt;
    return Change{*type, !is_removal};
}

Site site_named(std::string_view name) {
    const auto sites = name.find(' ') != std::string_view::npos && !is_digit(name.back())
                           ? std::vector<Site>{}  // a domain
                           : sites_in(name);
    return sites.empty() ? Site{} : sites[0];
}

class StatementMaker {
public:
    StatementMaker(const Paper& paper, const Reading& reading)
        : paper_(paper), reading_(reading), context_(reading) {}

    std::optional<Statement> from(const Event& event) const {
        if (event.is_negated) return std::nullopt;
        auto statement = mechanism(event);
        if (statement) statement->evidence.push_back(evidence(event));
        return statement;
    }

private:
    Agent agent(Index index) const {
        const auto& entity = reading_.entities[index];
        Agent made{entity.name, entity.references};
        set_id(made.references, "TEXT", on_one_line(paper_.at(entity.span)));
        if (!entity.mutation.empty()) made.mutations.push_back(mutation_written(entity.mutation));
        for (const auto& state : entity.states) {
            const auto change = change_named(state.modification);
            if (!change) continue;
            made.modifications.push_back(
                {change->type, site_named(state.site), change->is_added != state.is_negated});
        }
        sort_unique(made.modifications);
        return made;
    }

    std::vector<Agent> agents(const Event& event, Role role) const {
        return mapped(event.all(role), [&](Index entity) { return agent(entity); });
    }

    std::optional<Agent> controller(const Event& event) const {
        auto members = agents(event, Role::controller);
        if (members.empty()) return std::nullopt;
        return bound_together(std::move(members));
    }

    std::string location(const Event& event, Role role) const {
        const auto places = event.all(role);
        if (places.empty() || id_in(reading_.entities[places[0]].references, "GO").empty()) {
            return {};
        }
        return reading_.entities[places[0]].name;
    }

    std::optional<Statement> regulated(const Event& event) const {
        const auto& inner = reading_.events[event.arguments[0].index];
        if (inner.is_negated) return std::nullopt;
        // What is released, as cytochrome c is, has only moved.
        if (inner.kind == EventKind::secretion &&
            lower_case(paper_.at(inner.trigger)).starts_with("releas")) {
            return std::nullopt;
        }
        const bool is_raised = event.sign == Sign::positive;
        Statement statement{.subject = controller(event), .objects = agents(inner, Role::theme)};
        if (inner.kind >= EventKind::transcription && inner.kind <= EventKind::degradation) {
            statement.type = is_raised != (inner.kind == EventKind::degradation)
                                 ? StatementType::increase_amount
                                 : StatementType::decrease_amount;
            return statement;
        }
        const auto change = change_named(inner.modification);
        if (!change) return std::nullopt;
        statement.type = change->is_added == is_raised ? StatementType::modification
                                                       : StatementType::demodification;
        statement.modification = change->type;
        statement.objects[0].modifications.clear();
        for (const auto site : inner.all(Role::site)) {
            statement.site = site_named(reading_.entities[site].name);
        }
        if (event.all(Role::controller) == inner.all(Role::theme)) {
            if (change->type != ModificationType::phosphorylation) return statement;
            statement.type = StatementType::autophosphorylation;
            statement.subject.reset();
        }
        return statement;
    }

    std::optional<Statement> mechanism(const Event& event) const {
        switch (event.kind) {
            case EventKind::regulation:
                return regulated(event);
            case EventKind::activation:
                return Statement{event.sign == Sign::positive ? StatementType::activation
                                                              : StatementType::inhibition,
                                 controller(event), agents(event, Role::controlled)};
            case EventKind::binding:
                return Statement{StatementType::complex, {}, agents(event, Role::theme)};
            case EventKind::translocation: {
                Statement moved{.type = StatementType::translocation,
                                .objects = agents(event, Role::theme),
                                .from_location = location(event, Role::source),
                                .to_location = location(event, Role::destination)};
                if (moved.from_location == moved.to_location) return std::nullopt;
                return moved;
            }
            case EventKind::conversion:
                if (!controller(event)) return std::nullopt;
                return Statement{StatementType::conversion, controller(event),
                                 agents(event, Role::substrate), agents(event, Role::product)};
            default:
                return std::nullopt;
        }
    }

    Evidence evidence(const Event& event) const {
        const auto& place = reading_.sentences[event.sentence];
        Evidence found{.source = "tutti",
                       .pmid = std::string(id_in(paper_.references, "PMID")),
                       .text = on_one_line(paper_.at(place.span)),
                       .paper = paper_.references,
                       .rule = event.rule,
                       .section = paper_.passages[place.passage].section,
                       .hypothesis = event.is_hypothesis,
                       .direct = event.is_direct};
        for (const auto& mention : context_.around(event.sentence)) {
            const auto& entity = reading_.entities[mention.entity];
            const std::string kind(
                name_of(entity.type == EntityType::tissue ? EntityType::organ : entity.type));
            if (std::ranges::count(found.context, kind, &ContextTerm::kind) > 0) continue;
            found.context.push_back({kind, entity.name, entity.references});
        }
        return found;
    }

    const Paper& paper_;
    const Reading& reading_;
    ContextFinder context_;
};

}  // namespace

std::vector<Statement> statements_of(const Paper& paper, const Reading& reading) {
    const StatementMaker maker(paper, reading);
    std::vector<Statement> statements;
    // A sentence that says a thing twice is one piece of evidence.
    std::vector<std::pair<Index, std::string>> said;
    for (const auto& event : reading.events) {
        auto statement = maker.from(event);
        if (!statement) continue;
        if (!said.empty() && said.back().first + 1 < event.sentence) said.clear();
        std::pair saying(event.sentence, describe(*statement));
        if (std::ranges::count(said, saying) > 0) continue;
        said.push_back(std::move(saying));
        statements.push_back(std::move(*statement));
    }
    return statements;
}

}  // namespace tutti::reading
