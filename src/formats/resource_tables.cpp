#include "formats/resource_tables.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <map>

#include "tutti/core/text.hpp"
#include "tutti/formats/indra_json.hpp"
#include "tutti/table/delimited.hpp"

namespace tutti {
namespace {

using Part = Ontology::Part;
using Standing = Ontology::Standing;
using Index = TextIndex::Builder;

void add_synonym(Index& index, std::string_view name, std::string_view symbol, Standing standing) {
    const auto key = short_key(std::string(name));
    if (key.empty() || symbol.empty()) return;
    index.add(key, fmt::format("{}{}", static_cast<int>(standing), symbol));
}

// HGNC

struct Gene {
    std::string_view id, symbol, name, aliases, former_symbols, proteins, entrez_id;
};

template <void (*Add)(const Gene&, Index&)>
void read_genes(ResourceFile& file, const Ontology& /*ontology*/, Index& index) {
    const Headers symbol_headers{"symbol", "Approved symbol"};
    const auto& table = file.table({symbol_headers, {"hgnc_id"}});
    const auto symbol = table.require(symbol_headers);
    const auto id = table.require({"hgnc_id"});
    const auto name = table.find({"name", "Approved name"});
    const auto aliases = table.find({"aliases", "alias_symbol", "Alias symbols"});
    const auto former = table.find({"previous_symbols", "prev_symbol"});
    const auto proteins = table.find({"uniprot_ids", "UniProt ID(supplied by UniProt)"});
    const auto entrez = table.find({"entrez_id", "NCBI Gene ID"});
    for (const auto row : table.data_rows()) {
        auto number = table.cell(row, id);
        if (number.starts_with("HGNC:")) number.remove_prefix(5);
        Add({number, table.cell(row, symbol), table.cell(row, name), table.cell(row, aliases),
             table.cell(row, former), table.cell(row, proteins), table.cell(row, entrez)},
            index);
    }
}

void add_gene_name(const Gene& gene, Index& index) {
    index.add(term_of("HGNC", gene.id), gene.symbol);
}

void add_gene_symbol(const Gene& gene, Index& index) {
    index.add(gene.symbol, gene.id);
}

void add_former_symbols(const Gene& gene, Index& index) {
    for (const auto symbol : split(gene.former_symbols, "|,")) index.add(symbol, gene.id);
}

void add_aliases(const Gene& gene, Index& index) {
    for (const auto list : {gene.aliases, gene.former_symbols}) {
        for (const auto name : split(list, "|,")) index.add(gene.symbol, name);
    }
}

void add_full_name(const Gene& gene, Index& index) {
    index.add(gene.symbol, gene.name);
}

void add_gene_synonyms(const Gene& gene, Index& index) {
    add_synonym(index, gene.symbol, gene.symbol, Standing::official);
    add_synonym(index, gene.name, gene.symbol, Standing::alias);
    for (const auto list : {gene.aliases, gene.former_symbols}) {
        for (const auto name : split(list, "|,")) {
            add_synonym(index, name, gene.symbol, Standing::alias);
        }
    }
}

void add_gene_references(const Gene& gene, Index& index) {
    const auto link = [&, own = term_of("HGNC", gene.id)](const std::string& other) {
        index.add(own, other);
        index.add(other, own);
    };
    for (const auto protein : split(gene.proteins, "|,")) link(term_of("UP", protein));
    if (!gene.entrez_id.empty()) link(term_of("EGID", gene.entrez_id));
}

void add_gene_proteins(const Gene& gene, Index& index) {
    for (const auto protein : split(gene.proteins, "|,")) index.add(protein, "9606");
}

/// Leaves out the way back from a protein that several genes make, which would merge them.
void read_gene_references(ResourceFile& file, const Ontology& ontology, Index& index) {
    Index builder;
    read_genes<add_gene_references>(file, ontology, builder);
    const auto links = builder.build();
    links.for_each([&](std::string_view from, std::string_view to) {
        if (from.starts_with("HGNC:") || links.all(from).size() == 1) index.add(from, to);
    });
}

// FamPlex and INDRA: rows without a header

template <std::size_t Width, void (*Add)(const Cells&, const Ontology&, Index&)>
void read_rows(ResourceFile& file, const Ontology& ontology, Index& index) {
    std::size_t row = 0;
    for (const auto& cells : file.rows()) {
        ++row;
        if (is_blank(cells)) continue;
        if (cells.size() < Width) {
            throw InputError({file.path(), row},
                             fmt::format("needs {} cells, separated by commas", Width));
        }
        Add(cells, ontology, index);
    }
}

/// These files give genes by symbol. Empty for one that HGNC's table lacks.
std::string term_in_row(const std::string& space, const std::string& id, const Ontology& ontology) {
    if (space != "HGNC") return id.empty() ? id : term_of(space, id);
    const auto number = ontology[Part::symbols].first(id);
    return number.empty() ? std::string() : term_of(space, number);
}

/// Rows of relations.csv are: namespace, member, relation, namespace, family.
std::string member_in(const Cells& cells, const Ontology& ontology) {
    const auto term = term_in_row(cells[0], cells[1], ontology);
    return term.empty() ? term_of("SYMBOL", cells[1]) : term;
}

void add_relation(const Cells& cells, const Ontology& ontology, Index& index) {
    index.add(member_in(cells, ontology), term_of(cells[3], cells[4]));
}

void add_relation_names(const Cells& cells, const Ontology& ontology, Index& index) {
    if (cells[0] != "UP") index.add(member_in(cells, ontology), cells[1]);
    index.add(term_of(cells[3], cells[4]), cells[4]);
}

void add_relation_synonyms(const Cells& cells, const Ontology& /*ontology*/, Index& index) {
    if (cells[0] == "FPLX") add_synonym(index, cells[1], cells[1], Standing::official);
    add_synonym(index, cells[4], cells[4], Standing::official);
}

void add_family_name(const Cells& cells, const Ontology& /*ontology*/, Index& index) {
    index.add(term_of("FPLX", cells[0]), cells[0]);
}

/// Rows of equivalences.csv are: namespace, id, family.
void add_equivalence(const Cells& cells, const Ontology& /*ontology*/, Index& index) {
    if (cells[0] != "SIGNOR") index.add(term_of(cells[0], cells[1]), term_of("FPLX", cells[2]));
}

void add_signor_family(const Cells& cells, const Ontology& /*ontology*/, Index& index) {
    if (cells[0] == "SIGNOR") {
        index.add(term_of(signor_family, cells[1]), term_of("FPLX", cells[2]));
    }
}

/// Rows of a grounding map are a text, then pairs of namespace and id.
void add_grounding(const Cells& cells, const Ontology& ontology, Index& index) {
    std::vector terms{term_of("TEXT", cells[0])};
    for (std::size_t i = 1; i + 1 < cells.size(); i += 2) {
        const auto term = term_in_row(cells[i], cells[i + 1], ontology);
        if (!term.empty()) terms.push_back(term);
    }
    index.add(cells[0], joined(terms, "\t"));
}

/// Of several rows for one text the last counts, as it does in INDRA.
void read_groundings(ResourceFile& file, const Ontology& ontology, Index& index) {
    const auto& rows = file.rows();
    std::for_each(rows.rbegin(), rows.rend(), [&](const Cells& cells) {
        if (!is_blank(cells)) add_grounding(cells, ontology, index);
    });
}

void add_curated_synonyms(const Cells& cells, const Ontology& ontology, Index& index) {
    for (std::size_t i = 1; i + 1 < cells.size(); i += 2) {
        if (cells[i] == "FPLX" || cells[i] == "HGNC") {
            add_synonym(index, cells[0], cells[i + 1], Standing::curated);
        }
        if (cells[i] != "UP") continue;
        for (const auto term : ontology[Part::cross_references].all(term_of("UP", cells[i + 1]))) {
            add_synonym(index, cells[0], ontology[Part::names].first(term), Standing::curated);
        }
    }
}

void add_misgrounding(const Cells& cells, const Ontology& /*ontology*/, Index& index) {
    for (std::size_t i = 1; i + 1 < cells.size(); i += 2) {
        if (!cells[i + 1].empty()) index.add(cells[0], term_of(cells[i], cells[i + 1]));
    }
}

void add_ignored(const Cells& cells, const Ontology& /*ontology*/, Index& index) {
    index.add(cells[0], "ignored");
}

void read_whole_agents(ResourceFile& file, const Ontology& /*ontology*/, Index& index) {
    const auto text = decode_text(file.contents());
    for (const auto& [key, json] : parse_at({file.path()}, [&] { return agents_by_text(text); })) {
        index.add(key, json);
    }
}

// Tables with a header

void read_links(ResourceFile& file, const std::string& from, const std::string& to, Index& index) {
    const std::array names{from + "_ns", from + "_id", to + "_ns", to + "_id"};
    const auto& table = file.table({{names[0]}, {names[2]}});
    std::array<std::size_t, 4> columns{};
    for (std::size_t i = 0; i < names.size(); ++i) columns.at(i) = table.require({names.at(i)});
    for (const auto row : table.data_rows()) {
        index.add(term_of(table.cell(row, columns[0]), table.cell(row, columns[1])),
                  term_of(table.cell(row, columns[2]), table.cell(row, columns[3])));
    }
}

void read_hierarchy(ResourceFile& file, const Ontology& /*ontology*/, Index& index) {
    read_links(file, "child", "parent", index);
}

void read_cross_references(ResourceFile& file, const Ontology& /*ontology*/, Index& index) {
    read_links(file, "from", "to", index);
}

void read_locations(ResourceFile& file, const Ontology& /*ontology*/, Index& index) {
    const auto& table = file.table({{"go_id"}, {"name"}});
    const auto id = table.require({"go_id"});
    const auto name = table.require({"name"});
    for (const auto row : table.data_rows()) index.add(table.cell(row, name), table.cell(row, id));
}

void read_site_map(ResourceFile& file, const Ontology& /*ontology*/, Index& index) {
    const auto& table = file.table({{"UniprotId"}, {"OrigRes"}});
    const std::array columns{table.require({"UniprotId"}), table.require({"OrigRes"}),
                             table.require({"OrigPos"}), table.require({"CorrectRes"}),
                             table.require({"CorrectPos"})};
    for (const auto row : table.data_rows()) {
        const auto cell = [&](std::size_t i) { return table.cell(row, columns.at(i)); };
        index.add(fmt::format("{} {}{}", cell(0), cell(1), cell(2)),
                  cell(3).empty() || cell(4).empty() ? "-" : fmt::format("{}{}", cell(3), cell(4)));
    }
}

// GO

using GoTerm = std::multimap<std::string_view, std::string_view>;

std::string_view tag_of(const GoTerm& term, std::string_view tag) {
    const auto found = term.find(tag);
    return found == term.end() ? std::string_view{} : found->second;
}

template <void (*Add)(const GoTerm&, Index&)>
void read_go(ResourceFile& file, const Ontology& /*ontology*/, Index& index) {
    const auto text = decode_text(file.contents()) + "\n[End]";
    GoTerm term;
    for (const auto line : lines_of(text)) {
        if (line.starts_with('[')) {
            if (tag_of(term, "id").starts_with("GO:")) Add(term, index);
            term.clear();
        } else if (const auto colon = line.find(": "); colon != std::string_view::npos) {
            const auto value = line.substr(colon + 2);
            term.emplace(line.substr(0, colon), trim(value.substr(0, value.find(" ! "))));
        }
    }
}

void add_go_name(const GoTerm& term, Index& index) {
    index.add(term_of("GO", tag_of(term, "id")), tag_of(term, "name"));
}

void add_go_location(const GoTerm& term, Index& index) {
    if (tag_of(term, "namespace") != "cellular_component") return;
    index.add(tag_of(term, "name"), tag_of(term, "id"));
}

void add_go_parents(const GoTerm& term, Index& index) {
    const auto own = term_of("GO", tag_of(term, "id"));
    for (const auto& [tag, value] : term) {
        const auto words = split(value, " ");
        if (tag == "is_a" && !words.empty()) index.add(own, term_of("GO", words[0]));
        if (tag == "relationship" && words.size() > 1 && words[0] == "part_of") {
            index.add(own, term_of("GO", words[1]));
        }
    }
}

void add_go_successors(const GoTerm& term, Index& index) {
    for (const auto& [tag, value] : term) {
        if (tag == "alt_id") index.add(term_of("GO", value), tag_of(term, "id"));
        if (tag == "replaced_by") index.add(term_of("GO", tag_of(term, "id")), value);
    }
}

// UniProt

/// A header is "sp|P28482|MK01_HUMAN ... OX=9606 ...", or starts with the id.
template <Part Wanted>
void read_fasta(ResourceFile& file, const Ontology& /*ontology*/, Index& index) {
    const auto text = "\n" + decode_text(file.contents());
    for (auto begin = text.find("\n>"); begin != std::string::npos;) {
        const auto end = text.find("\n>", begin + 1);
        const auto lines = split(std::string_view(text).substr(begin + 1, end - begin - 1), "\n");
        begin = end;
        const auto words = split(lines.front(), ">| ");
        if (words.empty()) continue;
        const auto id = words.size() > 1 && is_one_of(words[0], {"sp", "tr"}) ? words[1] : words[0];
        if (Wanted == Part::sequences) {
            index.add(id, upper_case(joined({lines.begin() + 1, lines.end()}, "")));
            continue;
        }
        for (const auto word : words) {
            if (word.starts_with("OX=")) index.add(id, word.substr(3));
        }
    }
}

/// After a preamble, each line has a secondary accession and its primary one.
void read_accessions(ResourceFile& file, const Ontology& /*ontology*/, Index& index) {
    const auto is_accession = [](std::string_view word) {
        return word.size() >= 6 && is_letter(word[0]) && is_digit(word[1]);
    };
    const auto text = decode_text(file.contents());
    for (const auto line : lines_of(text)) {
        const auto words = split(line, " \t");
        if (words.size() == 2 && std::ranges::all_of(words, is_accession)) {
            index.add(term_of("UP", words[0]), words[1]);
        }
    }
}

std::string plain_name(const std::filesystem::path& path) {
    const bool is_packed = is_one_of(path.extension().string(), {".gz", ".xz", ".bz2"});
    return lower_case((is_packed ? path.stem() : path.filename()).string());
}

void read_lexicon(ResourceFile& file, const Ontology& /*ontology*/, Index& index) {
    index.add(plain_name(file.path()), decode_text(file.contents()));
}

constexpr auto readers = std::to_array<ResourceReader>({
    {"hgnc.tsv", Part::names, read_genes<add_gene_name>},
    {"hgnc.tsv", Part::symbols, read_genes<add_gene_symbol>},
    {"hgnc.tsv", Part::former_symbols, read_genes<add_former_symbols>},
    {"hgnc.tsv", Part::aliases, read_genes<add_aliases>},
    {"hgnc.tsv", Part::full_names, read_genes<add_full_name>},
    {"hgnc.tsv", Part::synonyms, read_genes<add_gene_synonyms>},
    {"hgnc.tsv", Part::organisms, read_genes<add_gene_proteins>},
    {"hgnc.tsv", Part::cross_references, read_gene_references, "xrefs.tsv"},
    {"hierarchy.tsv", Part::parents, read_hierarchy},
    {"xrefs.tsv", Part::cross_references, read_cross_references},
    {"go_locations.tsv", Part::locations, read_locations},
    {"go.obo", Part::names, read_go<add_go_name>},
    {"go.obo", Part::locations, read_go<add_go_location>},
    {"go.obo", Part::parents, read_go<add_go_parents>},
    {"go.obo", Part::successors, read_go<add_go_successors>},
    {"entities.csv", Part::names, read_rows<1, add_family_name>},
    {"relations.csv", Part::names, read_rows<5, add_relation_names>},
    {"relations.csv", Part::synonyms, read_rows<5, add_relation_synonyms>},
    {"relations.csv", Part::parents, read_rows<5, add_relation>, "hierarchy.tsv"},
    {"equivalences.csv", Part::cross_references, read_rows<3, add_signor_family>},
    {"equivalences.csv", Part::cross_references, read_rows<3, add_equivalence>, "xrefs.tsv"},
    {"famplex_map.csv", Part::synonyms, read_rows<1, add_curated_synonyms>},
    {"famplex_map.csv", Part::groundings, read_groundings, "grounding_map.csv"},
    {"grounding_map.csv", Part::synonyms, read_rows<1, add_curated_synonyms>, "famplex_map.csv"},
    {"grounding_map.csv", Part::groundings, read_groundings},
    {"misgrounding_map.csv", Part::misgroundings, read_rows<3, add_misgrounding>},
    {"ignore.csv", Part::ignored_texts, read_rows<1, add_ignored>},
    {"agent_map.json", Part::whole_agents, read_whole_agents},
    {"proteins.fasta", Part::sequences, read_fasta<Part::sequences>},
    {"proteins.fasta", Part::organisms, read_fasta<Part::organisms>},
    {"sec_ac.txt", Part::successors, read_accessions},
    {"curated_site_map.csv", Part::site_corrections, read_site_map},
    {"lexicon", Part::lexicons, read_lexicon},
});

}  // namespace

InputFile ResourceFile::contents() const {
    return std::move(unpack(read_files(path_).front()).front());
}

const Table& ResourceFile::table(const std::vector<Headers>& landmarks) {
    return table_ ? *table_ : table_.emplace(contents(), landmarks);
}

const std::vector<Cells>& ResourceFile::rows() {
    return rows_ ? *rows_ : rows_.emplace(parse_delimited(decode_text(contents()), ',', path_));
}

std::span<const ResourceReader> resource_readers() {
    return readers;
}

std::string resource_kind(const std::filesystem::path& path) {
    auto name = plain_name(path);
    const auto folder = path.parent_path().filename();
    if (is_litter(path)) return {};
    if (folder == "lexicons") return name.ends_with(".md") ? "" : "lexicon";
    if (folder == "famplex" && name == "grounding_map.csv") return "famplex_map.csv";
    if (name.starts_with("hgnc_complete_set") || name == "hgnc_entries.tsv") return "hgnc.tsv";
    if (name == "go-basic.obo") return "go.obo";
    if (name == "agents.json") return "agent_map.json";
    if (name.ends_with(".fasta") || name.ends_with(".fa")) return "proteins.fasta";
    return std::ranges::count(readers, name, &ResourceReader::file) > 0 ? name : "";
}

}  // namespace tutti
