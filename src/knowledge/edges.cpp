#include "knowledge/edges.hpp"

#include <algorithm>

#include "base/core/collections.hpp"
#include "base/core/name_key.hpp"
#include "base/core/text.hpp"
#include "knowledge/ontology.hpp"
#include "knowledge/statement_key.hpp"

namespace tutti {
namespace {

std::optional<Sign> sign_on_objects(StatementType type) {
    switch (type) {
        using enum StatementType;
        case activation:
        case gtp_activation:
        case increase_amount:
            return Sign::positive;
        case inhibition:
        case decrease_amount:
        case conversion:
            return Sign::negative;
        default:
            return std::nullopt;
    }
}

void add_mentions(Event& event, const std::vector<Evidence>& mentions) {
    for (const auto& evidence : mentions) {
        if (evidence.negated) continue;
        if (const auto paper = paper_of(evidence); !paper.empty()) event.papers.emplace_back(paper);
        event.direct = event.direct || evidence.direct.value_or(false);
        for (const auto& term : evidence.context) {
            if (term.kind == "cell_line") append(event.cell_line, keys_in({term.name}));
        }
    }
    sort_unique(event.papers);
    // One mention may give only the PMCID of a paper that another knows by its PMID too.
    for (const auto& evidence : mentions) {
        for (const auto& [space, id] : evidence.paper) {
            const auto other = std::ranges::lower_bound(event.papers, id);
            if (!evidence.negated && other != event.papers.end() && *other == id &&
                id != paper_of(evidence) && is_one_of(space, {"PMCID", "DOI"})) {
                event.papers.erase(other);
            }
        }
    }
    sort_unique(event.cell_line);
}

}  // namespace

Entity entity_for(const Agent& agent) {
    Entity entity{agent.name};
    if (!agent.location.empty()) entity.compartment = keys_in({agent.location});
    const auto* reference = entity_of(agent);
    if (reference == nullptr) return entity;
    const auto& [space, id] = *reference;
    entity.id = space == "HGNC" ? term_of(space, id) : id;
    if (space == "FPLX") {
        entity.type = "protein family";
    } else if (const auto protein = id_in(agent.references, "UP"); !protein.empty()) {
        entity.type = "protein";
        entity.id = protein;
    } else if (space == "HGNC") {
        entity.type = "gene";
    } else if (space == "CHEBI") {
        entity.type = "chemical";
    } else if (space == "GO") {
        entity.type = "biological process";
    }
    return entity;
}

std::vector<AgentEdge> edges_of(const Statement& statement, std::size_t most_members) {
    std::vector<AgentEdge> edges;
    if (const auto& subject = statement.subject) {
        for (const auto& object : statement.objects) {
            edges.push_back({&*subject, &object, sign_on_objects(statement.type)});
        }
        for (const auto& product : statement.products) {
            edges.push_back({&*subject, &product, Sign::positive});
        }
    }
    if (statement.type != StatementType::complex || statement.objects.size() > most_members) {
        return edges;
    }
    for (const auto& a : statement.objects) {
        for (const auto& b : statement.objects) {
            if (&a != &b) edges.push_back({&a, &b, std::nullopt});
        }
    }
    return edges;
}

bool is_denied(const Statement& statement) {
    return !statement.evidence.empty() &&
           std::ranges::all_of(statement.evidence, &Evidence::negated);
}

std::vector<Citation> citations_of(const Statement& statement) {
    const auto hash = std::to_string(matches_hash(statement));
    std::vector<Citation> citations;
    for (const auto& evidence : statement.evidence) {
        if (evidence.negated) continue;
        citations.push_back({hash, statement.belief, evidence.source,
                             std::string(paper_of(evidence)), evidence.text});
    }
    if (statement.evidence.empty()) citations.push_back({hash, statement.belief, "", "", ""});
    keep_best(citations);
    return citations;
}

std::vector<Event> events_of(const Statement& statement) {
    std::vector<Event> events;
    if (is_denied(statement)) return events;
    for (const auto& [source, target, sign] : edges_of(statement)) {
        if (!sign) continue;
        auto& event = events.emplace_back(Event{entity_for(*source), entity_for(*target), *sign});
        event.score = statement.belief;
        add_mentions(event, statement.evidence);
        event.citations = citations_of(statement);
        for (const auto& citation : event.citations) {
            if (citation.sentence.empty() || event.sentences.size() == most_sentences) break;
            if (std::ranges::count(event.sentences, citation.sentence) > 0) continue;
            event.sentences.push_back(citation.sentence);
        }
    }
    return events;
}

void add_edges(FlatNetwork& network, const Statement& statement, std::size_t citations) {
    if (is_denied(statement)) return;
    auto edges = mapped(edges_of(statement), [&](const AgentEdge& edge) {
        return EdgeEnds{edge.source->name, edge.target->name, edge.sign,
                        statement.type == StatementType::complex};
    });
    sort_unique(edges);
    for (auto& ends : edges) {
        auto& support = network[std::move(ends)];
        ++support.statements;
        for (const auto& evidence : statement.evidence) {
            if (evidence.negated) continue;
            ++support.mentions;
            if (is_database(evidence.source)) ++support.database_mentions;
        }
        support.belief = std::max(support.belief, statement.belief);
        if (citations == 0) continue;
        append(support.citations, citations_of(statement));
        keep_best(support.citations);
        support.citations.resize(std::min(support.citations.size(), citations));
    }
}

}  // namespace tutti
