#pragma once

#include <sbml/SBMLTypes.h>
#include <sbml/packages/qual/common/QualExtensionTypes.h>

#include <string>

#include <span>

#include "base/table/input_file.hpp"
#include "tutti/model.hpp"

LIBSBML_CPP_NAMESPACE_USE

namespace tutti {

/// Null unless the document has a model that uses the qual package.
QualModelPlugin* qual_of(SBMLDocument& document);

Model read_qual_model(const QualModelPlugin& qual, const InputFile& file);

/// Adds each of these elements' species if it is missing, and replaces its transition.
void write_qual_elements(SBMLDocument& document, const Model& model,
                         std::span<const std::size_t> rows);

}  // namespace tutti
