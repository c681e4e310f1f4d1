#include "knowledge/io/interaction_list.hpp"

#include <fmt/core.h>

#include "base/core/collections.hpp"
#include "base/core/gene_names.hpp"
#include "base/core/name_key.hpp"
#include "base/core/text.hpp"
#include "base/table/delimited.hpp"
#include "knowledge/edges.hpp"
#include "knowledge/io/event_file.hpp"
#include "knowledge/io/indra_json.hpp"
#include "knowledge/io/statement_parsers.hpp"
#include "knowledge/paper_id.hpp"

namespace tutti {
namespace {

void add_agent(Cells& cells, const Agent& agent) {
    const auto entity = entity_for(agent);
    const auto* reference = entity_of(agent);
    auto database = reference != nullptr ? reference->space : "";
    if (entity.type == "protein") database = "UniProt";
    const bool is_gene = !id_in(agent.references, "HGNC").empty();
    append(cells, Cells{agent.name, entity.type, "", is_gene ? agent.name : "", database, entity.id,
                        agent.location, ""});
}

std::string context_named(const Statement& statement, std::string_view kind) {
    std::vector<std::string> names;
    for (const auto& evidence : statement.evidence) {
        for (const auto& term : evidence.context) {
            if (term.kind != kind || (term.name.empty() && term.references.empty())) continue;
            names.push_back(term.name.empty() ? term.references.front().id : term.name);
        }
    }
    sort_unique(names);
    return joined(names, ", ");
}

/// From the connection type on.
Cells shared_cells(const Statement& statement) {
    std::vector<std::string> sources;
    std::vector<std::string> sentences;
    std::vector<std::string> papers;
    std::optional<bool> direct;
    for (const auto& evidence : statement.evidence) {
        if (evidence.negated) continue;
        direct = std::max(direct, evidence.direct);
        if (!evidence.source.empty()) sources.push_back(evidence.source);
        if (const auto paper = paper_of(evidence); !paper.empty()) papers.emplace_back(paper);
        if (!evidence.text.empty() && sentences.size() < most_sentences &&
            std::ranges::count(sentences, evidence.text) == 0) {
            sentences.push_back(evidence.text);
        }
    }
    sort_unique(sources);
    sort_unique(papers);
    const auto& [residue, position] = statement.site;
    const auto* connection = direct == true ? "d" : "i";
    return {direct ? connection : "",
            std::string(type_name(statement)),
            std::string(residue == 0 ? 0 : 1, residue) + position,
            context_named(statement, "cell_line"),
            context_named(statement, "cell_type"),
            context_named(statement, "organ"),
            context_named(statement, "species"),
            statement.belief ? fmt::format("{:.6g}", *statement.belief) : "",
            joined(sources, ", "),
            joined(sentences, " ++++ "),
            joined(papers, ", ")};
}

/// A list's ids have no namespace, so only those whose form tells it are taken.
Agent agent_for(const Entity& entity, const Ontology& ontology) {
    const auto id = upper_case(entity.id.substr(0, entity.id.find('.')));
    References references;
    if (is_uniprot_accession(id)) references = {{"UP", id}};
    if (id.starts_with("HGNC:")) references = {reference_of(id)};
    if (id.starts_with("GO:") || id.starts_with("CHEBI:")) {
        references = {{reference_of(id).space, id}};
    }
    if (references.empty()) {
        const bool id_is_family = ontology.term_of_symbol(entity.id).starts_with("FPLX");
        references = ontology.agent_named(id_is_family ? entity.id : entity.name).references;
    }
    if (references.empty()) {
        const auto symbols = ontology.symbols_for(entity.name);
        if (symbols.size() == 1) references = ontology.agent_named(symbols.front()).references;
    }
    set_id(references, "TEXT", entity.name);
    return standard_agent(entity.name, std::move(references), ontology);
}

/// A mention for each paper and each sentence. A list does not say which sentence is whose.
std::vector<Evidence> mentions_in(const EventRow& row) {
    const auto& [papers, sentences] = std::tie(row.event.papers, row.event.sentences);
    const auto sources = split(row.source, ",;");
    Evidence common{sources.size() == 1 ? lower_case(sources.front()) : "biorecipe"};
    if (row.event.direct) common.direct = true;
    for (const auto& line : row.event.cell_line) common.context = {{"cell_line", line}};

    std::vector<Evidence> mentions(std::max({papers.size(), sentences.size(), std::size_t{1}}),
                                   common);
    for (std::size_t i = 0; i < mentions.size(); ++i) {
        auto& mention = mentions[i];
        if (i < sentences.size()) mention.text = sentences[i];
        if (papers.empty() || (papers.size() > 1 && i >= papers.size())) continue;
        const auto& paper = papers[papers.size() == 1 ? 0 : i];
        if (papers.size() > 1 && !mention.text.empty()) {
            // Pairing them by position would cite the wrong paper.
            mention.annotations = {
                {"sentence_of_some_listed_paper", json_text(std::exchange(mention.text, {}))}};
        }
        if (parse_count(paper)) {
            mention.pmid = paper;
        } else {
            mention.paper = {paper_reference(paper)};
        }
    }
    return mentions;
}

/// The sign is kept in every case: it is the effect on the target, which no modification holds.
std::vector<Statement> statements_in(const EventRow& row, const Ontology& ontology) {
    using enum StatementType;
    const bool raises = row.event.sign == Sign::positive;
    const auto mechanism = name_key(row.mechanism);
    const bool is_amount =
        mechanism.ends_with("AMOUNT") ||
        is_one_of(mechanism, {"transcription", "translation", "expression", "degradation"});
    Statement effect{raises ? activation : inhibition,
                     agent_for(row.event.regulator, ontology),
                     {agent_for(row.event.regulated, ontology)}};
    if (is_amount) effect.type = raises ? increase_amount : decrease_amount;
    effect.evidence = mentions_in(row);
    if (row.event.score <= 1.0) effect.belief = row.event.score;

    std::vector statements{effect};
    const auto kind = statement_of_type(mechanism).value_or(Statement());
    if (kind.modification == ModificationType::any) return statements;
    for (const auto& site : sites_or_blank(row.site)) {
        auto& change = statements.emplace_back(effect);
        change.type = kind.type;
        change.modification = kind.modification;
        change.site = site;
    }
    return statements;
}

}  // namespace

std::string interaction_list_header() {
    Cells cells;
    for (const auto* role : {"Regulator", "Regulated"}) {
        for (const auto* column : {"Name", "Type", "Subtype", "HGNC Symbol", "Database", "ID",
                                   "Compartment", "Compartment ID"}) {
            cells.push_back(fmt::format("{} {}", role, column));
        }
    }
    append(cells, Cells{"Sign", "Connection Type", "Mechanism", "Site", "Cell Line", "Cell Type",
                        "Tissue Type", "Organism", "Score", "Source", "Statements", "Paper IDs"});
    return delimited_line(cells, ',');
}

std::string interaction_rows(const Statement& statement) {
    std::string rows;
    if (!statement.subject || is_denied(statement)) return rows;
    const auto shared = shared_cells(statement);
    for (const auto& [source, target, sign] : edges_of(statement)) {
        Cells cells;
        cells.reserve(28);
        add_agent(cells, *source);
        add_agent(cells, *target);
        cells.emplace_back(sign ? name_of(*sign) : "");
        append(cells, shared);
        for (auto& cell : cells) cell = as_plain_text(cell);
        rows += delimited_line(cells, ',');
    }
    return rows;
}

void parse_event_list(const StatementBlock& block, const Ontology& ontology,
                      const StatementSink& sink) {
    const auto skipped = read_event_rows(as_file(block, block.text, sink), [&](EventRow&& row) {
        if (means_nothing(row.event.regulator.name) || means_nothing(row.event.regulated.name)) {
            return sink.reject(row.row, "'none' and 'unknown' are no names");
        }
        for (auto& statement : statements_in(row, ontology)) {
            sink.take(std::move(statement), row.row);
        }
    });
    for (const auto& row : skipped) {
        // In a workbook of several sheets, the sheet's name follows the file's.
        sink.reject(row.place.row, row.reason + row.place.file.substr(block.file.size()));
    }
}

}  // namespace tutti
