#include <fmt/core.h>

#include "features/yield/page.hpp"
#include "output/report/page.hpp"
#include "output/report/plots.hpp"

namespace tutti {
namespace {

void show_yield(Page& page, const Results& results) {
    const TableView bins(results, "yield");
    Series gain{"expected to be right", {0}, {0}};
    append(gain.x, bins.numbers("curated_so_far"));
    append(gain.y, bins.numbers("expected_so_far"));
    page.section("What curating would yield");
    page.figure("yield",
                draw_with_legend(
                    {{.title = "interactions curated, from the highest belief down",
                      .low = 0,
                      .whole_numbers = true},
                     {"new interactions", 0},
                     {gain, {"if all were right", gain.x, gain.x, grey, Series::Look::dashes}}}),
                "Each dot ends one bin of belief.");
    page.table(bins);
    page.table_section("Missing interactions", "In the order in which to curate them.",
                       TableView(results, "missing"),
                       {"rank", "statement", "belief", "mentions", "paper", "sentence"});
}

std::string yield_method(const RecordedOptions& /*option*/) {
    return "Interactions missing from the database were ranked by belief, and their expected "
           "yield summed by bin, following Bachman et al. (Mol. Syst. Biol. 2023).";
}

}  // namespace

PageKind yield_page() {
    return {"Curation yield", show_yield, yield_method};
}

}  // namespace tutti
