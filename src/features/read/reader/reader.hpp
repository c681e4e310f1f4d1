#pragma once

#include <array>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "features/read/reader/lexicon.hpp"
#include "features/read/reader/reading.hpp"
#include "features/read/reader/standoff.hpp"
#include "knowledge/ontology.hpp"

namespace tutti::reading {

struct NamedText {
    std::string name;
    std::string text;

    void fields(auto&& visit) { visit(name, text); }
};

/// The files of the trained classifiers.
inline constexpr auto weight_files = std::to_array<std::string_view>(
    {"tags.weights", "arcs.weights", "labels.weights", "names.weights", "events.weights"});

/// What a reader knows besides what is built in.
struct Knowledge {
    Lexicon lexicon{};
    std::vector<NamedText> rules{};
    std::vector<NamedText> weights{};  ///< each replaces the built-in one whose name ends its own
    Ontology ontology{};               ///< for standard names, and for ids in further namespaces
};

/// The bytes of "grammar.txt" or of one of the `weight_files`.
std::string_view built_in(std::string_view name);

/// Its members may be called from any thread.
class Reader {
public:
    struct Parts;

    /// Throws if a rule or a file of weights is faulty.
    explicit Reader(Knowledge knowledge);

    Reading read(const Paper& paper) const;
    /// In the manner of the BioNLP shared tasks.
    Standoff annotate(const Paper& paper) const;
    /// The words and trees that the rules see, as CoNLL-U.
    std::string trees(const Paper& paper) const;

private:
    std::shared_ptr<const Parts> parts_;
};

}  // namespace tutti::reading
