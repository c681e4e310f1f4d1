#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "base/core/collections.hpp"
#include "base/core/name_key.hpp"
#include "base/core/text.hpp"
#include "base/table/dates.hpp"
#include "base/table/delimited.hpp"
#include "base/table/table.hpp"
#include "knowledge/event.hpp"
#include "knowledge/io/indra_json.hpp"
#include "knowledge/io/statement_format.hpp"
#include "knowledge/io/statement_parsers.hpp"

// TRRUST, SIF and BioGRID.
namespace tutti {
namespace {

constexpr std::string_view separators = "\t,; ";

/// A tab, or else a comma, a semicolon or a space.
char separator_in(std::string_view line) {
    return *std::find_if(separators.begin(), separators.end() - 1,
                         [&](char c) { return line.find(c) != std::string_view::npos; });
}

/// At least five.
Cells cells_in(std::string_view line) {
    const char separator = separator_in(line);
    auto cells = std::move(parse_delimited(line, separator, "").at(0));
    if (separator == ' ') std::erase(cells, "");
    cells.resize(std::max<std::size_t>(cells.size(), 5));
    return cells;
}

/// For files that need no header. `make` gets a line's cells, and whether they come first.
template <class Make>
void read_lines(const StatementBlock& block, const StatementSink& sink, const Make& make) {
    const auto text = decode_text(as_file(block, block.text, sink));
    auto number = block.first_line - 1;
    bool is_first = number == 0;
    for (auto line : lines_of(text)) {
        ++number;
        if (split(line, separators).empty() || line.starts_with('#')) continue;
        deliver(sink, number, [&] { return make(cells_in(line), std::exchange(is_first, false)); });
    }
}

Agent named(const std::string& name, const Ontology& ontology) {
    if (name.empty()) throw InputError("a name is missing");
    if (is_spreadsheet_date(name)) {
        throw InputError(excerpt(name) +
                         " is a date that a spreadsheet made of a gene; restore it");
    }
    if (name.starts_with("CHEBI:")) return {name, {{"CHEBI", name}}};
    return ontology.agent_named(name);
}

struct Relation {
    std::string_view word;
    std::string_view type;  ///< empty if it makes no statement
    std::string_view source = "biopax";
};

constexpr auto relations = std::to_array<Relation>({
    {"in-complex-with", "Complex"},
    {"interacts-with", "Complex"},
    {"controls-phosphorylation", "Phosphorylation"},
    {"controls-state-change", "Modification"},
    {"is-upstream", "Modification"},
    {"controls-expression", "RegulateAmount"},
    {"controls-degradation", "RegulateAmount"},
    {"phosphorylates", "Phosphorylation"},
    {"dephosphorylates", "Dephosphorylation"},
    {"acetylates", "Acetylation"},
    {"deacetylates", "Deacetylation"},
    {"methylates", "Methylation"},
    {"demethylates", "Demethylation"},
    {"upregulates-expression", "IncreaseAmount"},
    {"downregulates-expression", "DecreaseAmount"},
    {"activates-gtpase", "Gef"},
    {"inhibits-gtpase", "Gap"},
    {"controls-transport", ""},
    {"controls-transport-of-chemical", ""},
    {"controls-production", ""},
    {"catalysis-precedes", ""},
    {"neighbor", ""},
    {"consumption-controlled-by", ""},
    {"chemical-affects", ""},
    {"reacts-with", ""},
    {"used-to-produce", ""},
    {"1", "Activation", "sif"},
    {"+1", "Activation", "sif"},
    {"+", "Activation", "sif"},
    {"->", "Activation", "sif"},
    {"activates", "Activation", "sif"},
    {"-1", "Inhibition", "sif"},
    {"-", "Inhibition", "sif"},
    {"-|", "Inhibition", "sif"},
    {"inhibits", "Inhibition", "sif"},
    {"activation", "Activation", "sif"},
    {"activate", "Activation", "sif"},
    {"stimulation", "Activation", "sif"},
    {"stimulates", "Activation", "sif"},
    {"positive", "Activation", "sif"},
    {"up-regulates", "Activation", "sif"},
    {"inhibition", "Inhibition", "sif"},
    {"inhibit", "Inhibition", "sif"},
    {"represses", "Inhibition", "sif"},
    {"repression", "Inhibition", "sif"},
    {"negative", "Inhibition", "sif"},
    {"down-regulates", "Inhibition", "sif"},
    {"0", "Modification", "sif"},
    {"pp", "Complex", "sif"},
    {"pd", "RegulateAmount", "sif"},
});

const Relation* relation_named(std::string_view word) {
    auto name = lower_case(word);
    std::ranges::replace(name, '_', '-');
    if (name.ends_with("-of")) name.resize(name.size() - 3);
    const auto* found = std::ranges::find(relations, name, &Relation::word);
    return found == relations.end() ? nullptr : found;
}

std::vector<Statement> sif_statements(const Cells& cells, const Relation& relation,
                                      const Ontology& ontology) {
    auto statement = statement_of_type(relation.type).value_or(Statement());
    if (relation.type.empty()) throw InputError("no statement holds " + excerpt(cells[1]));
    statement.objects = {named(cells[2], ontology)};
    if (statement.type == StatementType::complex) {
        statement.objects.insert(statement.objects.begin(), named(cells[0], ontology));
    } else {
        statement.subject = named(cells[0], ontology);
    }
    // The signed variant has reactions and sites where the extended one has databases and papers.
    statement.evidence = {{std::string(relation.source), cells[3]}};
    const bool has_sites =
        relation.word.ends_with("ates") && statement.modification != ModificationType::any;
    if (const auto sites = has_sites ? sites_in(cells[4]) : std::vector<Site>(); !sites.empty()) {
        return mapped(sites, [&](const Site& site) {
            statement.site = site;
            return statement;
        });
    }
    const auto papers = paper_ids(cells[4]);
    if (!papers.empty() && parse_count(papers.front())) {
        statement.evidence = mapped(papers, [&](std::string_view paper) {
            return Evidence{std::string(relation.source), cells[3], std::string(paper)};
        });
    }
    return {statement};
}

/// CellNOpt writes "A AND B" as edges into a node "and1", which statements cannot express.
void refuse_gates(const StatementBlock& block) {
    auto number = block.first_line;
    for (const auto line : lines_of(block.text)) {
        const auto node = line.substr(0, line.find_first_of(separators));
        if (is_one_of(node.substr(0, 3), {"and"}) && parse_count(node.substr(3)) &&
            is_digit(node[3])) {
            throw InputError(place_of_line(block.file, number),
                             excerpt(node) +
                                 " is an AND gate of CellNOpt, not a molecule; write the rule in a "
                                 "model, or join its inputs to its target");
        }
        ++number;
    }
}

class Interactor {
public:
    Interactor(const Table& table, char side)
        : table_(table),
          symbol_(table.require({fmt::format("Official Symbol Interactor {}", side)})),
          systematic_(table.find({fmt::format("Systematic Name Interactor {}", side)})),
          entrez_(table.find({fmt::format("Entrez Gene Interactor {}", side)})),
          swiss_prot_(table.find({fmt::format("SWISS-PROT Accessions Interactor {}", side)})),
          trembl_(table.find({fmt::format("TREMBL Accessions Interactor {}", side)})) {}

    Agent at(std::size_t row, const Ontology& ontology) const {
        const auto cell = [&](Table::Column column, Table::Column fallback = {}) {
            const auto given = [&](Table::Column one) {
                return table_.cell(row, one) == "-" ? std::string_view() : table_.cell(row, one);
            };
            return std::string(given(column).empty() ? given(fallback) : given(column));
        };
        References references;
        const auto protein = cell(swiss_prot_, trembl_);
        if (!protein.empty() && protein.find('|') == std::string::npos) {
            references.push_back({"UP", protein});
        }
        if (const auto gene = cell(entrez_); !gene.empty()) references.push_back({"EGID", gene});
        const auto name = cell(symbol_, systematic_);
        if (name.empty()) throw InputError("an interactor has no name");
        return standard_agent(name, std::move(references), ontology);
    }

private:
    const Table& table_;
    Table::Column symbol_, systematic_, entrez_, swiss_prot_, trembl_;
};

}  // namespace

bool is_sif_relation(std::string_view word) {
    return relation_named(word) != nullptr;
}

bool is_sif_header(std::string_view line) {
    const auto words = split(line, std::string{separator_in(line), '"'});
    return words.size() > 2 &&
           is_one_of(words[1], {"interaction_type", "interaction", "relation", "sign", "type"});
}

void parse_sif(const StatementBlock& block, const Ontology& ontology, const StatementSink& sink) {
    // Cytoscape's own files have no header, and list any number of targets after the relation.
    const bool lists_targets =
        format_ending(block.file) == ".sif" && block.preamble.empty() && header_of(block).empty();
    refuse_gates(block);
    read_lines(block, sink, [&](const Cells& cells, bool is_first) {
        const auto* relation = relation_named(cells[1]);
        if (relation == nullptr && is_first && is_sif_header(joined(cells, "\t"))) {
            return std::vector<Statement>();
        }
        if (relation == nullptr) {
            throw InputError("unknown relation " + excerpt(cells[1]) +
                             "; use 1, -1, activates, inhibits, pp, pd or one of Pathway Commons");
        }
        if (!lists_targets || relation->source != "sif") {
            return sif_statements(cells, *relation, ontology);
        }

        std::vector<Statement> statements;
        for (const auto& target : std::span(cells).subspan(2)) {
            // A number there is a weight or a paper.
            if (!statements.empty() &&
                (parse_number(target) || std::ranges::none_of(target, is_letter))) {
                continue;
            }
            append(statements,
                   sif_statements({cells[0], cells[1], target, "", ""}, *relation, ontology));
        }
        return statements;
    });
}

void parse_trrust(const StatementBlock& block, const Ontology& ontology,
                  const StatementSink& sink) {
    read_lines(block, sink, [&](const Cells& cells, bool is_first) {
        const auto mode = name_key(cells[2]);
        if (mode == "UNKNOWN") throw InputError("the sign is unknown");
        const bool raises = mode == "ACTIVATION";
        if (!raises && mode != "REPRESSION") {
            // A header cites no paper.
            if (is_first && std::ranges::none_of(cells[3], is_digit)) {
                return std::vector<Statement>();
            }
            throw InputError("unknown regulation " + excerpt(cells[2]));
        }
        Statement statement{
            raises ? StatementType::increase_amount : StatementType::decrease_amount,
            named(cells[0], ontology),
            {named(cells[1], ontology)}};
        auto papers = paper_ids(cells[3]);
        if (papers.empty()) papers.emplace_back();
        return mapped(papers, [&](std::string_view paper) {
            statement.evidence = {{"trrust", "", std::string(paper)}};
            return statement;
        });
    });
}

void parse_biogrid(const StatementBlock& block, const Ontology& ontology,
                   const StatementSink& sink) {
    // BioGRID quotes nothing, but its notes hold quotation marks.
    auto text = block.preamble + block.text;
    if (text.find("\tEntrez Gene") != std::string::npos) std::ranges::replace(text, '"', '\'');
    const Table table(as_file(block, std::move(text), sink),
                      {{"BioGRID Interaction ID"}, {"Experimental System Type"}});
    const Interactor a(table, 'A');
    const Interactor b(table, 'B');
    const auto id = table.require({"BioGRID Interaction ID"});
    const auto kind = table.require({"Experimental System Type"});
    const auto system = table.find({"Experimental System"});
    const auto publication = table.find({"Publication Source", "Pubmed ID"});
    for (const auto row : table.data_rows()) {
        deliver(sink, block.first_line + row - (block.preamble.empty() ? 0 : 1), [&] {
            if (!is_one_of(table.cell(row, kind), {"physical"})) {
                throw InputError("no physical interaction");
            }
            Evidence evidence{"biogrid", std::string(table.cell(row, id))};
            if (const auto [space, paper] = reference_of(table.cell(row, publication));
                space == "DOI") {
                evidence.paper = {{space, paper}};
            } else if (parse_count(paper)) {
                evidence.pmid = paper;
            }
            evidence.annotations = {{"exp_system", json_text(table.cell(row, system))}};
            return std::vector{Statement{.type = StatementType::complex,
                                         .objects = {a.at(row, ontology), b.at(row, ontology)},
                                         .evidence = {evidence}}};
        });
    }
}

}  // namespace tutti
