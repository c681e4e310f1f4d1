#pragma once

#include "output/report/page.hpp"

namespace tutti {

// The sections that are particular to each kind of result.

void show_extension(Page& page, const Results& results);
void show_check(Page& page, const Results& results);
void show_simulation(Page& page, const Results& results);
void show_screen(Page& page, const Results& results);
void show_conversion(Page& page, const Results& results);
void show_mining(Page& page, const Results& results);
void show_reading(Page& page, const Results& results);
void show_assembly(Page& page, const Results& results);
void show_belief(Page& page, const Results& results);
void show_resources(Page& page, const Results& results);
void show_mutex(Page& page, const Results& results);
void show_codependency(Page& page, const Results& results);
void show_yield(Page& page, const Results& results);
void show_scan(Page& page, const Results& results);
void show_pipeline(Page& page, const Results& results);

/// The methods paragraph, the options and the inputs, with which every page ends.
void show_methods_and_settings(Page& page, const Provenance& provenance);

}  // namespace tutti
