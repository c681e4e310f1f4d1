// UniProt's sequences and secondary accessions.

#include <algorithm>

#include "base/core/text.hpp"
#include "base/table/delimited.hpp"
#include "knowledge/resources/resource_tables.hpp"

namespace tutti {
namespace {

using Part = Ontology::Part;
using Index = TextIndex::Builder;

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

}  // namespace

std::vector<ResourceReader> uniprot_readers() {
    return {
        {"proteins.fasta", Part::sequences, read_fasta<Part::sequences>},
        {"proteins.fasta", Part::organisms, read_fasta<Part::organisms>},
        {"sec_ac.txt", Part::successors, read_accessions},
    };
}

}  // namespace tutti
