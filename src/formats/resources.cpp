#include "tutti/formats/resources.hpp"

#include "tutti/core/text.hpp"
#include "tutti/table/delimited.hpp"
#include "tutti/table/table.hpp"

namespace tutti {
namespace {

using Standing = Ontology::Standing;

void read_genes(const InputFile& file, Ontology& ontology) {
    const Table table(file, {{"symbol"}, {"hgnc_id"}});
    const auto symbols = table.require({"symbol"});
    const auto hgnc_ids = table.find({"hgnc_id"});
    const auto uniprot_ids = table.find({"uniprot_ids"});
    const std::array other_names{table.find({"aliases", "alias_symbol"}),
                                 table.find({"previous_symbols", "prev_symbol"}),
                                 table.find({"name"})};
    for (const auto row : table.data_rows()) {
        const Symbol symbol(table.cell(row, symbols));
        ontology.add_name(symbol, symbol, Standing::official);
        for (const auto column : other_names) {
            for (const auto name : split(table.cell(row, column), "|")) {
                ontology.add_name(std::string(name), symbol, Standing::alias);
            }
        }
        for (const auto id : split(table.cell(row, uniprot_ids), "|,")) {
            ontology.add_id(std::string(id), symbol);
        }
        const std::string id(table.cell(row, hgnc_ids));
        if (!id.empty()) ontology.add_id(id.starts_with("HGNC:") ? id : "HGNC:" + id, symbol);
    }
}

std::vector<Cells> rows_of(const InputFile& file) {
    return parse_delimited(decode_text(file), ',', file.name);
}

/// Rows are: namespace, member, relation, namespace, family.
void read_relations(const InputFile& file, Ontology& ontology) {
    for (const auto& cells : rows_of(file)) {
        if (cells.size() < 5) continue;
        if (cells[0] == "FPLX") ontology.add_name(cells[1], cells[1], Standing::official);
        ontology.add_name(cells[4], cells[4], Standing::official);
        ontology.add_member(cells[1], cells[4]);
    }
}

/// Rows are a text, then pairs of namespace and id.
void read_grounding_map(const InputFile& file, Ontology& ontology) {
    for (const auto& cells : rows_of(file)) {
        for (std::size_t i = 1; i + 1 < cells.size(); i += 2) {
            if (cells[i] == "FPLX" || cells[i] == "HGNC") {
                ontology.add_name(cells[0], cells[i + 1], Standing::curated);
            }
            if (cells[i] != "UP") continue;
            for (const auto& symbol : ontology.symbols_for("", cells[i + 1])) {
                ontology.add_name(cells[0], symbol, Standing::curated);
            }
        }
    }
}

}  // namespace

const std::array<ResourceKind, 3>& resource_kinds() {
    static constexpr std::array<ResourceKind, 3> kinds{
        {{"ontology/hgnc.tsv", read_genes},
         {"ontology/famplex/relations.csv", read_relations},
         {"ontology/famplex/grounding_map.csv", read_grounding_map}}};
    return kinds;
}

}  // namespace tutti
