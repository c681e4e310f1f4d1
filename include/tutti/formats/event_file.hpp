#pragma once

#include "tutti/knowledge/event.hpp"
#include "tutti/table/input_file.hpp"

namespace tutti {

/// Reads a BioRECIPE interaction list, or a table with one column for each sign of regulator.
EventList read_events(const InputFile& file);

}  // namespace tutti
