#pragma once

#include "features/extend/options.hpp"
#include "knowledge/event.hpp"
#include "knowledge/ontology.hpp"

namespace tutti {

/// The rows of event lists, and the signed edges of statements in any other format.
EventList load_events(const ExtendOptions& arguments, const Ontology& ontology, Inputs& inputs);

}  // namespace tutti
