#pragma once

#include <functional>

#include "base/table/input_file.hpp"
#include "base/table/sheet.hpp"
#include "knowledge/event.hpp"
#include "tutti/model.hpp"

namespace tutti {

/// Reads a BioRECIPE interaction list, or a table with one column for each sign of regulator.
EventList read_events(const InputFile& file);

/// An event, and what else its row says.
struct EventRow {
    Event event;
    std::size_t row;  ///< from 1
    std::string_view mechanism, site, source;
};

/// The same, row by row. Returns the rows that it skipped.
std::vector<SkippedEvent> read_event_rows(const InputFile& file,
                                          const std::function<void(EventRow&&)>& take);

/// Whether a sheet has the header of such a list.
bool holds_events(const Sheet& sheet);

/// A model with just these edges, for comparing graphs.
Model model_of_edges(const std::vector<Event>& events);

}  // namespace tutti
