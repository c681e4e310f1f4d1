#pragma once

#include <string>
#include <vector>

#include "features/read/reader/lexicon.hpp"
#include "knowledge/ontology.hpp"
#include "tutti/model.hpp"

namespace tutti {

/// An element of a model, as a name to look for.
struct ModelName {
    std::string name;
    std::string type;
    std::vector<std::string> ids;

    void fields(auto&& visit) { visit(name, type, ids); }
};

std::vector<ModelName> names_in(const Model& model);

/// The resources' genes, families and lexicons, and above them all a model's own names.
reading::Lexicon lexicon_of(const Ontology& ontology,
                            const std::vector<ModelName>& model_names = {});

}  // namespace tutti
