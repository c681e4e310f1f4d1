#pragma once

#include <string>

#include "tutti/model.hpp"

namespace tutti {

// These take a model in the target style with one scenario. All but SBML-qual need it Boolean.
std::string write_bnet(const Model& model);
std::string write_sbml_qual(const Model& model);
std::string write_maboss_network(const Model& model);
std::string write_maboss_settings(const Model& model);

/// With !, & and |.
std::string print_boolean_rule(const Model& model, ElementId id);

// These take any model, and keep only its signed graph.
std::string write_sif(const Model& model);
std::string write_graphml(const Model& model);

}  // namespace tutti
