#include <map>

#include "base/core/collections.hpp"
#include "base/core/text.hpp"
#include "base/table/table.hpp"
#include "knowledge/io/statement_parsers.hpp"
#include "knowledge/paper_id.hpp"
#include "knowledge/resources/resource_tables.hpp"

namespace tutti {
namespace {

using enum StatementType;

/// Ids alone tell their namespace, which the table of complexes does not give.
Agent agent_with_id(std::string_view name, std::string_view id, const Ontology& ontology) {
    if (id.empty()) return ontology.agent_named(name);
    References references;
    if (id.starts_with("SIGNOR-")) {
        references.push_back({"SIGNOR", std::string(id)});
        const auto family =
            ontology[Ontology::Part::cross_references].first(term_of(signor_family, id));
        if (!family.empty()) references.push_back(reference_of(family));
    } else if (const auto chain = id.find("PRO_"); chain != std::string_view::npos) {
        references.push_back({"UPPRO", std::string(id.substr(chain))});
    } else if (id.starts_with("CID:") || id.starts_with("SID:")) {
        references.push_back(
            {id[0] == 'C' ? "PUBCHEM" : "PUBCHEM.SUBSTANCE", std::string(id.substr(4))});
    } else {
        const auto* space = "UP";
        if (id.starts_with("CHEBI:")) space = "CHEBI";
        if (id.starts_with("URS")) space = "RNACENTRAL";
        if (id.starts_with("DB")) space = "DRUGBANK";
        if (id.starts_with("MI")) space = "MIRBASE";
        references.push_back({space, std::string(id)});
    }
    return standard_agent(name.empty() ? id : name, std::move(references), ontology);
}

class Complexes {
public:
    struct Entry {
        std::size_t row;
        std::vector<std::string> members;
    };

    std::map<std::string, Entry, std::less<>> by_id;

    Complexes(const InputFile& file, const Ontology& ontology) : ontology_(ontology) {
        if (file.bytes.empty()) return;
        const Table table(file, {{"SIGNOR ID"}, {"LIST OF ENTITIES"}});
        const auto id = table.require({"SIGNOR ID"});
        const auto list = table.require({"LIST OF ENTITIES"});
        for (const auto row : table.data_rows()) {
            const auto members = split(table.cell(row, list), ",");
            by_id[std::string(table.cell(row, id))] = {row, {members.begin(), members.end()}};
        }
    }

    /// Complexes within it are opened too. Empty for an id that is not listed.
    std::vector<Agent> members_of(std::string_view id) const {
        std::vector<Agent> agents;
        std::vector<std::string_view> open{id};
        for (std::size_t next = 0; next < open.size(); ++next) {
            const auto found = by_id.find(open[next]);
            if (found == by_id.end()) break;
            for (const auto& member : found->second.members) {
                if (!by_id.contains(member)) {
                    agents.push_back(agent_with_id("", member, ontology_));
                } else if (std::ranges::count(open, member) == 0) {
                    open.emplace_back(member);
                }
            }
        }
        return agents;
    }

    Agent agent(std::string_view name, std::string_view id) const {
        if (name.empty() && id.empty()) throw InputError("an entity is missing");
        auto members = members_of(id);
        return members.empty() ? agent_with_id(name, id, ontology_)
                               : bound_together(std::move(members));
    }

private:
    const Ontology& ontology_;
};

std::optional<StatementType> type_of_effect(const std::string& effect) {
    if (effect == "form complex") return complex;
    if (effect.empty() || effect == "unknown") return std::nullopt;
    const bool up = effect.starts_with("up-regulates");
    if (!up && !effect.starts_with("down-regulates")) {
        throw InputError("unknown effect " + excerpt(effect));
    }
    if (effect.find("quantity") != std::string::npos) return up ? increase_amount : decrease_amount;
    return up ? activation : inhibition;
}

std::optional<Statement> kind_of_mechanism(std::string_view mechanism) {
    static const std::map<std::string_view, StatementType> types{
        {"binding", complex},
        {"guanine nucleotide exchange factor", gef},
        {"gtpase-activating protein", gap},
        {"chemical activation", activation},
        {"chemical inhibition", inhibition},
        {"stabilization", increase_amount},
        {"destabilization", decrease_amount}};
    if (const auto found = types.find(mechanism); found != types.end()) {
        return Statement{found->second};
    }
    for (const std::string_view degree : {"mono", "poly", "tri"}) {
        if (mechanism.starts_with(degree)) mechanism.remove_prefix(degree.size());
    }
    auto kind = statement_of_type(mechanism);
    return kind && kind->modification != ModificationType::any ? kind : std::nullopt;
}

struct Interaction {
    Agent a, b;
    std::string effect, mechanism;
    std::vector<Site> sites;
    Evidence evidence;

    Statement as(Statement statement) const {
        statement.objects = {b};
        if (statement.type == complex) {
            statement.objects = {a, b};
        } else {
            statement.subject = a;
        }
        statement.evidence = {evidence};
        return statement;
    }

    /// The state that the mechanism leaves B in, and whether B is active in it.
    Statement active_form_after(const Statement& kind) const {
        auto agent = b;
        if (kind.type == complex) {
            agent.partners.push_back({a});
        } else {
            for (const auto& site : sites) agent.modifications.push_back({kind.modification, site});
        }
        return {.type = active_form,
                .objects = {agent},
                .activity = {"activity", effect.starts_with("up") != (kind.type == demodification)},
                .evidence = {evidence}};
    }

    std::vector<Statement> statements() const {
        std::vector<Statement> all;
        const auto type = type_of_effect(effect);
        const bool is_amount = type == increase_amount || type == decrease_amount;
        if (mechanism == "transcriptional regulation" && type && type != complex &&
            !effect.ends_with("activity")) {
            auto statement = as({effect.starts_with("up") ? increase_amount : decrease_amount});
            statement.subject.emplace(a).activity = Activity{"transcription"};
            return {statement};
        }
        if (type) all.push_back(as({*type}));
        const auto kind = kind_of_mechanism(mechanism);
        if (!kind || kind->type == type) return all;

        const bool modifies = kind->modification != ModificationType::any;
        for (const auto& site : modifies ? sites : std::vector<Site>(1)) {
            all.emplace_back(as(*kind)).site = site;
        }
        // A change in amount says nothing of whether the modified form is active.
        if ((modifies || kind->type == complex) && type && type != complex && !is_amount) {
            all.push_back(active_form_after(*kind));
        }
        return all;
    }
};

/// What separates the cells of a row of SIGNOR; nothing for any other line.
std::optional<char> separator_of_row(std::string_view line) {
    const auto id = line.rfind("SIGNOR-");
    if (id == std::string_view::npos) return std::nullopt;
    const auto before = line.substr(0, id).find_last_not_of('"');
    if (before == std::string_view::npos) return std::nullopt;
    const char separator = line[before];
    if (separator != '\t' && separator != ',' && separator != ';') return std::nullopt;
    return std::ranges::count(line, separator) >= 20 ? std::optional(separator) : std::nullopt;
}

}  // namespace

bool is_signor_row(std::string_view line) {
    return separator_of_row(line).has_value();
}

void parse_signor(const StatementBlock& block, const Ontology& ontology,
                  const StatementSink& sink) {
    const Complexes complexes({block.file, block.preamble}, ontology);
    const auto own_separator = separator_of_row(block.text.substr(0, block.text.find('\n')));
    std::string header =
        own_separator
            ? "ENTITYA\tTYPEA\tIDA\tDATABASEA\tENTITYB\tTYPEB\tIDB\tDATABASEB\tEFFECT\tMECHANISM\tR"
              "ESIDUE\tSEQUENCE\tTAX_ID\tCELL_DATA\tTISSUE_DATA\tMODULATOR_COMPLEX\tTARGET_"
              "COMPLEX\tMODIFICATIONA\tMODASEQ\tMODIFICATIONB\tMODBSEQ\tPMID\tDIRECT\tNOTES\tANNOTA"
              "TOR\tSENTENCE\tSCORE\tSIGNOR_ID\n"
            : "";
    std::ranges::replace(header, '\t', own_separator.value_or('\t'));
    const Table table(as_file(block, header + block.text, sink),
                      {{"ENTITYA"}, {"ENTITYB"}, {"EFFECT"}});
    for (const auto* name : {"ENTITYA", "ENTITYB", "EFFECT"}) table.require({name});
    std::map<std::string_view, Table::Column> columns;
    for (const auto row : table.data_rows()) {
        const auto cell = [&](std::string_view name) {
            if (!columns.contains(name)) columns[name] = table.find({name});
            return std::string(table.cell(row, columns[name]));
        };
        deliver(sink, row + (own_separator ? 0 : 1), [&] {
            Evidence evidence{"signor", cell("SIGNOR_ID"), "", cell("SENTENCE")};
            if (const auto paper = paper_reference(cell("PMID")); paper.space == "PMID") {
                evidence.pmid = paper.id;
            }
            evidence.direct = is_one_of(cell("DIRECT"), {"yes", "t", "true"});
            if (parse_count(cell("TAX_ID"))) {
                evidence.context.push_back({"species", "", {{"TAXONOMY", cell("TAX_ID")}}});
            }
            auto statements = Interaction{complexes.agent(cell("ENTITYA"), cell("IDA")),
                                          complexes.agent(cell("ENTITYB"), cell("IDB")),
                                          lower_case(cell("EFFECT")),
                                          lower_case(cell("MECHANISM")),
                                          sites_or_blank(cell("RESIDUE")),
                                          evidence}
                                  .statements();
            if (statements.empty()) {
                throw InputError("neither the effect nor the mechanism is known");
            }
            return statements;
        });
    }
}

void parse_signor_complexes(const StatementBlock& block, const Ontology& ontology,
                            const StatementSink& sink) {
    const Complexes complexes(as_file(block, block.text, sink), ontology);
    for (const auto& [id, entry] : complexes.by_id) {
        auto members = complexes.members_of(id);
        if (members.empty()) {
            sink.reject(entry.row + 1, "a complex has no members");
        } else {
            sink.take({.type = complex,
                       .objects = std::move(members),
                       .evidence = {{"signor", id, "", "Inferred from SIGNOR complex " + id}}},
                      entry.row + 1);
        }
    }
}

}  // namespace tutti
