#pragma once

#include "tutti/knowledge/event.hpp"
#include "tutti/model/model.hpp"
#include "tutti/table/input_file.hpp"

namespace tutti {

/// Reads a BioRECIPE interaction list, or a table with one column for each sign of regulator.
EventList read_events(const InputFile& file);

/// A model with just these edges, for comparing graphs.
Model model_of_edges(const std::vector<Event>& events);

}  // namespace tutti
