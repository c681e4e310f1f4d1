#include "knowledge/resources/resource_tables.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/core/collections.hpp"
#include "base/core/text.hpp"
#include "base/table/delimited.hpp"

namespace tutti {
namespace {

std::string plain_name(const std::filesystem::path& path) {
    return lower_case(unpacked_name(path).string());
}

void read_lexicon(ResourceFile& file, const Ontology& /*ontology*/, TextIndex::Builder& index) {
    index.add(plain_name(file.path()), decode_text(file.contents()));
}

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
    static const auto readers = [] {
        std::vector<ResourceReader> all{{"lexicon", Ontology::Part::lexicons, read_lexicon}};
        for (const auto list :
             {hgnc_readers, famplex_readers, prepared_readers, go_readers, uniprot_readers}) {
            append(all, list());
        }
        return all;
    }();
    return readers;
}

void add_synonym(TextIndex::Builder& index, std::string_view name, std::string_view symbol,
                 Ontology::Standing standing) {
    const auto key = short_key(std::string(name));
    if (key.empty() || symbol.empty()) return;
    index.add(key, fmt::format("{}{}", static_cast<int>(standing), symbol));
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
    return std::ranges::count(resource_readers(), name, &ResourceReader::file) > 0 ? name : "";
}

}  // namespace tutti
