// The Gene Ontology, as OBO.

#include <map>

#include "base/core/text.hpp"
#include "base/table/delimited.hpp"
#include "knowledge/resources/resource_tables.hpp"

namespace tutti {
namespace {

using Part = Ontology::Part;
using Index = TextIndex::Builder;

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

}  // namespace

std::vector<ResourceReader> go_readers() {
    return {
        {"go.obo", Part::names, read_go<add_go_name>},
        {"go.obo", Part::locations, read_go<add_go_location>},
        {"go.obo", Part::parents, read_go<add_go_parents>},
        {"go.obo", Part::successors, read_go<add_go_successors>},
    };
}

}  // namespace tutti
