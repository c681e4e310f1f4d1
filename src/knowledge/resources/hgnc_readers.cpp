// HGNC's table of genes.

#include "base/core/collections.hpp"
#include "base/core/text.hpp"
#include "knowledge/resources/resource_tables.hpp"

namespace tutti {
namespace {

using Part = Ontology::Part;
using Standing = Ontology::Standing;
using Index = TextIndex::Builder;

struct Gene {
    std::string_view id, symbol, name, aliases, former_symbols, proteins, entrez_id;
    std::string_view alias_names, former_names;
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
    const auto alias_names = table.find({"alias_name", "Alias names"});
    const auto former_names = table.find({"prev_name", "Previous name"});
    for (const auto row : table.data_rows()) {
        auto number = table.cell(row, id);
        if (number.starts_with("HGNC:")) number.remove_prefix(5);
        Add({number, table.cell(row, symbol), table.cell(row, name), table.cell(row, aliases),
             table.cell(row, former), table.cell(row, proteins), table.cell(row, entrez),
             table.cell(row, alias_names), table.cell(row, former_names)},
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

std::vector<std::string_view> other_names_of(const Gene& gene) {
    auto names = split(gene.aliases, "|,");
    append(names, split(gene.former_symbols, "|,"));
    // Names in words hold commas. HGNC's custom downloads put each in quotes.
    for (const auto list : {gene.alias_names, gene.former_names}) {
        append(names, split(list, "|\""));
    }
    std::erase(names, ",");
    return names;
}

void add_aliases(const Gene& gene, Index& index) {
    for (const auto name : other_names_of(gene)) index.add(gene.symbol, name);
}

void add_full_name(const Gene& gene, Index& index) {
    index.add(gene.symbol, gene.name);
}

void add_gene_synonyms(const Gene& gene, Index& index) {
    add_synonym(index, gene.symbol, gene.symbol, Standing::official);
    add_synonym(index, gene.name, gene.symbol, Standing::alias);
    for (const auto name : other_names_of(gene)) {
        add_synonym(index, name, gene.symbol, Standing::alias);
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

}  // namespace

std::vector<ResourceReader> hgnc_readers() {
    return {
        {"hgnc.tsv", Part::names, read_genes<add_gene_name>},
        {"hgnc.tsv", Part::symbols, read_genes<add_gene_symbol>},
        {"hgnc.tsv", Part::former_symbols, read_genes<add_former_symbols>},
        {"hgnc.tsv", Part::aliases, read_genes<add_aliases>},
        {"hgnc.tsv", Part::full_names, read_genes<add_full_name>},
        {"hgnc.tsv", Part::synonyms, read_genes<add_gene_synonyms>},
        {"hgnc.tsv", Part::organisms, read_genes<add_gene_proteins>},
        {"hgnc.tsv", Part::cross_references, read_gene_references, "xrefs.tsv"},
    };
}

}  // namespace tutti
