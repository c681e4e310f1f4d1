#include "knowledge/statement.hpp"

#include <algorithm>
#include <array>

#include "base/core/text.hpp"

namespace tutti {
namespace {

using namespace std::string_view_literals;

struct ModificationNames {
    std::string_view state, added, removed;
};

constexpr std::array<ModificationNames, 13> modification_names{{
    {"phosphorylation", "Phosphorylation", "Dephosphorylation"},
    {"hydroxylation", "Hydroxylation", "Dehydroxylation"},
    {"sumoylation", "Sumoylation", "Desumoylation"},
    {"acetylation", "Acetylation", "Deacetylation"},
    {"glycosylation", "Glycosylation", "Deglycosylation"},
    {"ribosylation", "Ribosylation", "Deribosylation"},
    {"ubiquitination", "Ubiquitination", "Deubiquitination"},
    {"farnesylation", "Farnesylation", "Defarnesylation"},
    {"geranylgeranylation", "Geranylgeranylation", "Degeranylgeranylation"},
    {"palmitoylation", "Palmitoylation", "Depalmitoylation"},
    {"myristoylation", "Myristoylation", "Demyristoylation"},
    {"methylation", "Methylation", "Demethylation"},
    {"modification", "Modification", "RemoveModification"},
}};

/// The first two types take their names from the table above.
constexpr std::array<std::string_view, 17> type_names{"",
                                                      "",
                                                      "Autophosphorylation",
                                                      "Transphosphorylation",
                                                      "Activation",
                                                      "GtpActivation",
                                                      "Inhibition",
                                                      "IncreaseAmount",
                                                      "DecreaseAmount",
                                                      "RegulateAmount",
                                                      "Complex",
                                                      "Gef",
                                                      "Gap",
                                                      "Translocation",
                                                      "ActiveForm",
                                                      "HasActivity",
                                                      "Conversion"};

struct AminoAcid {
    char letter;
    std::string_view short_name, name, other_name{};
};

constexpr std::array<AminoAcid, 22> amino_acids{{
    {'A', "ala", "alanine"},        {'R', "arg", "arginine"},
    {'N', "asn", "asparagine"},     {'D', "asp", "aspartic acid", "aspartate"},
    {'C', "cys", "cysteine"},       {'E', "glu", "glutamic acid", "glutamate"},
    {'Q', "gln", "glutamine"},      {'G', "gly", "glycine"},
    {'H', "his", "histidine"},      {'I', "ile", "isoleucine"},
    {'L', "leu", "leucine"},        {'K', "lys", "lysine"},
    {'M', "met", "methionine"},     {'F', "phe", "phenylalanine"},
    {'P', "pro", "proline"},        {'S', "ser", "serine"},
    {'T', "thr", "threonine"},      {'W', "trp", "tryptophan"},
    {'Y', "tyr", "tyrosine"},       {'V', "val", "valine"},
    {'U', "sec", "selenocysteine"}, {'O', "pyl", "pyrrolysine"},
}};

constexpr std::array entity_namespaces{"FPLX"sv, "UPPRO"sv,   "HGNC"sv, "UP"sv, "CHEBI"sv, "GO"sv,
                                       "MESH"sv, "MIRBASE"sv, "DOID"sv, "HP"sv, "EFO"sv};

bool equal_but_for_case(std::string_view a, std::string_view b) {
    return a.size() == b.size() && is_one_of(a, {b});
}

/// The residue that some word names, also in the plural.
char residue_among(std::string_view words) {
    if (const auto whole = residue_named(trim(words))) return *whole;
    for (auto word : split(words, " -()")) {
        if (word.size() > 4 && word.ends_with('s')) word.remove_suffix(1);
        if (word.size() == 1 && word != upper_case(word)) continue;
        if (const auto residue = residue_named(word)) return *residue;
    }
    return 0;
}

Site site_in(std::string_view text) {
    constexpr std::string_view digits = "0123456789";
    const auto begin = std::min(text.find_first_of(digits), text.size());
    const auto end = std::min(text.find_first_not_of(digits, begin), text.size());
    const char before = residue_among(text.substr(0, begin));
    return {before != 0 ? before : residue_among(text.substr(end)),
            std::string(text.substr(begin, end - begin))};
}

}  // namespace

std::string_view id_in(const References& references, std::string_view space) {
    const auto found = std::ranges::find(references, space, &Reference::space);
    return found == references.end() ? std::string_view{} : found->id;
}

void set_id(References& references, std::string_view space, std::string_view id) {
    const auto found = std::ranges::find(references, space, &Reference::space);
    if (found == references.end()) {
        references.push_back({std::string(space), std::string(id)});
    } else {
        found->id = id;
    }
}

std::string_view name_of(ModificationType type) {
    return modification_names.at(static_cast<std::size_t>(type)).state;
}

std::optional<ModificationType> modification_named(std::string_view name) {
    for (std::size_t i = 0; i < modification_names.size(); ++i) {
        if (equal_but_for_case(name, modification_names[i].state)) return ModificationType(i);
    }
    return std::nullopt;
}

std::string_view type_name(const Statement& statement) {
    const auto& names = modification_names.at(static_cast<std::size_t>(statement.modification));
    if (statement.type == StatementType::modification) return names.added;
    if (statement.type == StatementType::demodification) return names.removed;
    return type_names.at(static_cast<std::size_t>(statement.type));
}

std::optional<Statement> statement_of_type(std::string_view name) {
    for (std::size_t i = 2; i < type_names.size(); ++i) {
        if (equal_but_for_case(name, type_names[i])) return Statement{StatementType(i)};
    }
    for (std::size_t i = 0; i < modification_names.size(); ++i) {
        const bool added = equal_but_for_case(name, modification_names[i].added);
        if (!added && !equal_but_for_case(name, modification_names[i].removed)) continue;
        return Statement{
            .type = added ? StatementType::modification : StatementType::demodification,
            .modification = ModificationType(i)};
    }
    return std::nullopt;
}

std::optional<char> residue_named(std::string_view name) {
    if (name.empty()) return std::nullopt;
    const auto word = lower_case(name);
    for (const auto& acid : amino_acids) {
        if (word.size() == 1
                ? word[0] - 'a' == acid.letter - 'A'
                : word == acid.short_name || word == acid.name || word == acid.other_name) {
            return acid.letter;
        }
    }
    return std::nullopt;
}

std::vector<Site> sites_in(std::string_view text) {
    std::string list(text);
    for (auto at = list.find(" and "); at != std::string::npos; at = list.find(" and ", at)) {
        list.replace(at, 5, ",");
    }
    std::vector<Site> sites;
    for (const auto piece : split(list, ",;/")) {
        auto site = site_in(piece);
        if (site == Site{}) continue;
        if (site.residue == 0 && !sites.empty()) site.residue = sites.back().residue;
        sites.push_back(std::move(site));
    }
    return sites;
}

int rank_of_namespace(std::string_view space) {
    // This runs for every id of every agent, and the first letter spares most comparisons.
    return std::ranges::find_if(entity_namespaces,
                                [&](std::string_view known) {
                                    return known.size() == space.size() && known[0] == space[0] &&
                                           known == space;
                                }) -
           entity_namespaces.begin();
}

std::vector<Site> sites_or_blank(std::string_view text) {
    auto sites = sites_in(text);
    if (sites.empty()) sites.emplace_back();
    return sites;
}

Agent bound_together(std::vector<Agent> members) {
    auto first = std::move(members.at(0));
    for (std::size_t i = 1; i < members.size(); ++i) {
        first.partners.push_back({std::move(members[i])});
    }
    return first;
}

const Reference* entity_of(const Agent& agent) {
    const Reference* best = nullptr;
    int best_rank = entity_namespaces.size();
    for (const auto& reference : agent.references) {
        const int rank = rank_of_namespace(reference.space);
        if (rank >= best_rank || reference.id.empty()) continue;
        best = &reference;
        best_rank = rank;
    }
    return best;
}

std::string_view paper_of(const Evidence& evidence) {
    if (!evidence.pmid.empty()) return evidence.pmid;
    for (const auto space : {"PMID"sv, "PMCID"sv, "DOI"sv, "FILE"sv}) {
        if (const auto id = id_in(evidence.paper, space); !id.empty()) return id;
    }
    return {};
}

bool is_database(std::string_view source) {
    return is_one_of(source, {"acsn",     "assertion",  "bel",         "biofactoid", "biogrid",
                              "biopax",   "creeds",     "crog",        "ctd",        "dgi",
                              "drugbank", "hprd",       "hypothes.is", "minerva",    "ndex",
                              "omnipath", "phosphoelm", "phosphosite", "sif",        "signor",
                              "tas",      "trrust",     "ubibrowser",  "virhostnet", "wormbase"});
}

}  // namespace tutti
