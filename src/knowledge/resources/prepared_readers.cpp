// Tables of ready-made links, locations and sites.

#include <fmt/core.h>

#include <array>

#include "base/core/text.hpp"
#include "knowledge/resources/resource_tables.hpp"

namespace tutti {
namespace {

using Part = Ontology::Part;
using Index = TextIndex::Builder;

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

}  // namespace

std::vector<ResourceReader> prepared_readers() {
    return {
        {"hierarchy.tsv", Part::parents, read_hierarchy},
        {"xrefs.tsv", Part::cross_references, read_cross_references},
        {"go_locations.tsv", Part::locations, read_locations},
        {"curated_site_map.csv", Part::site_corrections, read_site_map},
    };
}

}  // namespace tutti
