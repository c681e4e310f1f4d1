#include "assembly/grounding.hpp"

#include <algorithm>
#include <array>

#include "tutti/core/text.hpp"

namespace tutti {
namespace {

using Part = Ontology::Part;

/// The longer first; either may be empty.
std::array<std::string, 2> texts_of(const Agent& agent) {
    std::array texts{std::string(id_in(agent.references, "TEXT")),
                     std::string(id_in(agent.references, "TEXT_NORM"))};
    if (texts[1].size() > texts[0].size()) std::swap(texts[0], texts[1]);
    return texts;
}

void keep_only_texts(References& references) {
    std::erase_if(references, [](const Reference& one) { return !one.space.starts_with("TEXT"); });
}

void replace_whole(Agent& agent, Agent replacement) {
    keep_only_texts(agent.references);
    for (const auto& [space, text] : agent.references) set_id(replacement.references, space, text);
    if (replacement.partners.empty()) replacement.partners = std::move(agent.partners);
    agent = std::move(replacement);
}

bool is_misgrounded(const Agent& agent, std::string_view text, const Ontology& ontology) {
    References wrong;
    for (const auto term : ontology[Part::misgroundings].all(text)) {
        wrong.push_back(reference_of(term));
    }
    ontology.standardize(wrong);
    return std::ranges::find_first_of(agent.references, wrong) != agent.references.end();
}

}  // namespace

bool has_ignored_text(const Agent& agent, const Ontology& ontology) {
    return std::ranges::any_of(agent.references, [&](const Reference& one) {
        return one.space.starts_with("TEXT") &&
               !ontology[Part::ignored_texts].first(one.id).empty();
    });
}

std::optional<References> mapped_references(std::string_view text, const Ontology& ontology) {
    const auto row = ontology[Part::groundings].first(text);
    if (row.empty()) return std::nullopt;
    References references;
    for (const auto term : split(row, "\t")) {
        if (auto reference = reference_of(term); reference.space != "TEXT") {
            references.push_back(std::move(reference));
        }
    }
    ontology.standardize(references);
    return references;
}

void ground_agent(Agent& agent, const Ontology& ontology, const AgentsByText& whole_agents) {
    const auto texts = texts_of(agent);
    for (const auto& text : texts) {
        const auto found = whole_agents.find(text);
        if (found != whole_agents.end()) return replace_whole(agent, found->second);
    }
    for (const auto& text : texts) {
        auto references = mapped_references(text, ontology);
        if (!references) continue;
        if (const auto own = id_in(agent.references, "TEXT"); !own.empty()) {
            set_id(*references, "TEXT", own);
        }
        agent.references = std::move(*references);
        return ontology.rename(agent);
    }
    ontology.standardize(agent.references);
    for (const auto& text : texts) {
        if (!is_misgrounded(agent, text, ontology)) continue;
        keep_only_texts(agent.references);
        agent.name = text;
        return;
    }
    ontology.rename(agent);
}

}  // namespace tutti
