#pragma once

#include "cli/extend/extend_options.hpp"
#include "tutti/knowledge/event.hpp"
#include "tutti/knowledge/ontology.hpp"

namespace tutti {

/// The rows of event lists, and the signed edges of statements in any other format.
EventList load_events(const ExtendArguments& arguments, const Ontology& ontology, Inputs& inputs);

}  // namespace tutti
