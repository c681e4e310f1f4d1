#include <cstddef>
#include <stdexcept>

#include "features/read/reader/reader.hpp"

// The assembler copies each file into the program, where it costs nothing until it is read.
#define TUTTI_EMBED(symbol, file)                                                               \
    asm(".pushsection .rodata\n.balign 64\n" #symbol "_begin:\n.incbin \"" READER_DATA "/" file \
        "\"\n" #symbol "_end:\n.popsection");                                                   \
    extern "C" [[gnu::visibility("hidden")]] const char symbol##_begin;                         \
    extern "C" [[gnu::visibility("hidden")]] const char symbol##_end

TUTTI_EMBED(tutti_grammar, "grammar.txt");
TUTTI_EMBED(tutti_tags, "tags.weights");
TUTTI_EMBED(tutti_arcs, "arcs.weights");
TUTTI_EMBED(tutti_labels, "labels.weights");
TUTTI_EMBED(tutti_names, "names.weights");
TUTTI_EMBED(tutti_events, "events.weights");

namespace tutti::reading {

std::string_view built_in(std::string_view name) {
    if (name == "grammar.txt") return {&tutti_grammar_begin, &tutti_grammar_end};
    if (name == "tags.weights") return {&tutti_tags_begin, &tutti_tags_end};
    if (name == "arcs.weights") return {&tutti_arcs_begin, &tutti_arcs_end};
    if (name == "labels.weights") return {&tutti_labels_begin, &tutti_labels_end};
    if (name == "names.weights") return {&tutti_names_begin, &tutti_names_end};
    if (name == "events.weights") return {&tutti_events_begin, &tutti_events_end};
    throw std::logic_error("nothing of that name is built in");
}

}  // namespace tutti::reading
