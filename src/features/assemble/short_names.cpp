#include <algorithm>
#include <span>

#include "base/core/collections.hpp"
#include "base/core/text.hpp"
#include "features/assemble/grounding.hpp"
#include "knowledge/statement_key.hpp"

namespace tutti {
namespace {

using Part = Ontology::Part;

bool is_short_name(std::string_view text) {
    return text.size() >= 2 && text.size() <= 6 && text.find(' ') == std::string_view::npos &&
           std::ranges::any_of(text, [](char c) { return c >= 'A' && c <= 'Z'; });
}

/// PDK1 is one gene's symbol, but papers so often mean PDPK1 that the grounding map says so.
bool is_curated_as_other_gene(const std::string& text, const Ontology& ontology) {
    const auto own = ontology[Part::symbols].first(text);
    const auto curated = mapped_references(text, ontology).value_or(References());
    return !own.empty() && !is_one_of(id_in(curated, "HGNC"), {"", own});
}

/// Whether it names several genes or families, other than as the undisputed symbol of one of them.
bool has_several_meanings(const std::string& text, const Ontology& ontology) {
    auto symbols = mapped(ontology[Part::synonyms].all(short_key(text)),
                          [](std::string_view meaning) { return meaning.substr(1); });
    sort_unique(symbols);
    return symbols.size() > 1 &&
           (text.size() <= 3 || ontology.term_of_symbol(upper_case(text)).empty() ||
            is_curated_as_other_gene(text, ontology));
}

/// Whether the short name's letters come in order in the phrase, which starts with the first of
/// them (Schwartz and Hearst's test).
bool abbreviates(std::string_view name, std::string_view phrase) {
    const auto letters = lower_case(name);
    const auto words = lower_case(phrase);
    std::size_t at = 0;
    for (const char letter : letters) {
        if (!is_name_character(letter)) continue;
        at = words.find(letter, at);
        if (at++ == std::string::npos) return false;
    }
    return words.front() == letters.front() && words.size() > letters.size() + 2;
}

std::optional<Agent> meaning_of(const std::string& phrase, const Ontology& ontology) {
    const auto lower = lower_case(phrase);
    for (const auto& spelling : {phrase, lower}) {
        if (auto references = mapped_references(spelling, ontology);
            references && !references->empty()) {
            Agent agent{phrase, std::move(*references)};
            ontology.rename(agent);
            return agent;
        }
    }
    if (const auto place = ontology[Part::locations].first(lower); !place.empty()) {
        return Agent{lower, {{"GO", std::string(place)}}};
    }
    const auto symbols = ontology.symbols_for(phrase);
    return symbols.size() == 1 ? std::optional(ontology.agent_named(symbols.front()))
                               : std::nullopt;
}

/// The phrases before "(name)" that it could be short for, the longest first: a shorter one may
/// name only a part or a kin.
std::vector<std::string> definitions_in(const Statement& statement, const std::string& name) {
    std::vector<std::string> phrases;
    const auto bracketed = '(' + name + ')';
    for (const auto& evidence : statement.evidence) {
        const auto bracket = evidence.text.find(bracketed);
        if (bracket == std::string::npos) continue;
        const auto before = trim(std::string_view(evidence.text).substr(0, bracket));
        const auto words = split(before, " ");
        for (const auto word : std::span(words).last(std::min(words.size(), name.size() + 5))) {
            std::string phrase(word.data(), before.data() + before.size());
            if (abbreviates(name, phrase)) phrases.push_back(std::move(phrase));
        }
    }
    return phrases;
}

/// Whether a gene is defined as something that has no word in common with its full name.
bool is_at_odds(const Agent& agent, const std::string& phrase, const Ontology& ontology) {
    const auto full_name = lower_case(ontology[Part::full_names].first(agent.name));
    const auto lower = lower_case(phrase);
    return !full_name.empty() &&
           std::ranges::none_of(split(lower, " -/"), [&](std::string_view word) {
               return word.size() > 3 && full_name.find(word.substr(0, 5)) != std::string::npos;
           });
}

/// A definition by the family, or by one of its members, is no news of another meaning.
bool are_akin(const Agent& a, const Agent& b, const Ontology& ontology) {
    const auto is_under = [&](const Agent& low, const Agent& high) {
        return std::ranges::count(ontology.ancestors(entity_term(low)), entity_term(high)) > 0;
    };
    return entity_term(a) == entity_term(b) || is_under(a, b) || is_under(b, a);
}

void flag(Statement& statement) {
    // The mentions of an assembled statement were flagged, or not, by their own words.
    if (is_assembled(statement)) return;
    for (auto& evidence : statement.evidence) {
        if (std::ranges::count(evidence.annotations, "ambiguous_name", &JsonMember::key) == 0) {
            evidence.annotations.push_back({"ambiguous_name", "true"});
        }
    }
}

}  // namespace

bool settle_short_names(Statement& statement, const Ontology& ontology, AmbiguousNames& names) {
    bool changed = false;
    for_each_agent_and_partner(statement, [&](Agent& agent) {
        const std::string text(id_in(agent.references, "TEXT"));
        if (!is_short_name(text)) return;
        const auto phrases = definitions_in(statement, text);
        std::optional<Agent> meaning;
        for (const auto& phrase : phrases) {
            if (!meaning) meaning = meaning_of(phrase, ontology);
        }
        const bool is_suspect =
            !meaning && !phrases.empty() && is_at_odds(agent, phrases.back(), ontology);
        const bool is_news = meaning && !are_akin(agent, *meaning, ontology);
        if (is_news) {
            agent.name = meaning->name;
            agent.references = meaning->references;
            set_id(agent.references, "TEXT", text);
            changed = true;
        } else if (!is_suspect && !has_several_meanings(text, ontology)) {
            return;
        }
        auto& count = names[{text, agent.name}];
        ++(meaning ? count.resolved : count.flagged);
        if (!meaning) flag(statement);
    });
    return changed;
}

}  // namespace tutti
