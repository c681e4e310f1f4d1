#include <fmt/core.h>

#include "base/core/collections.hpp"
#include "base/core/text.hpp"
#include "knowledge/statement.hpp"

namespace tutti {
namespace {

std::string letter(char residue) {
    return residue == 0 ? std::string() : std::string(1, residue);
}

std::string phrase(std::string_view link, const std::string& words) {
    return words.empty() ? words : fmt::format(" {} {}", link, words);
}

std::string on_site(const Site& site) {
    return phrase("on", letter(site.residue) + site.position);
}

/// "phosphorylat", to which the endings of a verb are added.
std::string stem_of(ModificationType type) {
    const auto name = name_of(type);
    return std::string(type == ModificationType::any ? "modifi" : name.substr(0, name.size() - 3));
}

std::string describe(const Agent& agent) {
    std::vector<std::string> states;
    for (const auto& [type, site, is_modified] : agent.modifications) {
        states.push_back(
            fmt::format("{}{}ed{}", is_modified ? "" : "not ", stem_of(type), on_site(site)));
    }
    for (const auto& [position, from, to] : agent.mutations) {
        const auto change = letter(from) + position + letter(to);
        states.push_back(change.empty() ? "mutated" : change);
    }
    for (const auto& [partner, is_bound] : agent.partners) {
        states.push_back(fmt::format("{}bound to {}", is_bound ? "" : "not ", describe(partner)));
    }
    if (const auto& activity = agent.activity) {
        states.push_back((activity->is_active ? "active" : "inactive") +
                         phrase("in", activity->type == "activity" ? "" : activity->type));
    }
    if (!agent.location.empty()) states.push_back("in " + agent.location);
    // Readers leave line ends in names.
    return on_one_line(states.empty() ? agent.name
                                      : fmt::format("{} ({})", agent.name, joined(states, ", ")));
}

std::string listed(const std::vector<Agent>& agents) {
    return joined(mapped(agents, [](const Agent& agent) { return describe(agent); }), " and ");
}

}  // namespace

std::string describe(const Statement& statement) {
    const auto object = listed(statement.objects);
    const auto clause = [&](const std::string& stem) {
        return statement.subject
                   ? fmt::format("{} {}es {}", describe(*statement.subject), stem, object)
                   : fmt::format("{} is {}ed", object, stem);
    };
    const auto& activity = statement.activity;
    const auto kind = activity.type == "activity" ? "" : " (" + activity.type + ")";
    const auto by_subject = [&](std::string_view verb) {
        return fmt::format("{} {} {}",
                           statement.subject ? describe(*statement.subject) : "something", verb,
                           object);
    };
    switch (statement.type) {
        using enum StatementType;
        case modification:
            return clause(stem_of(statement.modification)) + on_site(statement.site);
        case demodification:
            return clause("de" + stem_of(statement.modification)) + on_site(statement.site);
        case autophosphorylation:
            return object + " phosphorylates itself" + on_site(statement.site);
        case transphosphorylation:
            return object + " phosphorylates its partner" + on_site(statement.site);
        case activation:
            return by_subject("activates") + kind;
        case gtp_activation:
            return by_subject("with GTP activates") + kind;
        case inhibition:
            return by_subject("inhibits") + kind;
        case increase_amount:
            return by_subject("increases the amount of");
        case decrease_amount:
            return by_subject("decreases the amount of");
        case regulate_amount:
            return by_subject("regulates the amount of");
        case complex:
            return object + " bind";
        case gef:
            return by_subject("is a GEF for");
        case gap:
            return by_subject("is a GAP for");
        case translocation:
            return object + " moves" + phrase("from", statement.from_location) +
                   phrase("to", statement.to_location);
        case active_form:
            return object + (activity.is_active ? " is active" : " is inactive") + kind;
        case has_activity:
            return object + (activity.is_active ? " has activity" : " lacks activity") + kind;
        case conversion:
            return by_subject("converts") + phrase("into", listed(statement.products));
    }
    return {};
}

}  // namespace tutti
