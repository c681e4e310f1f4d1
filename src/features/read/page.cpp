#include "features/read/page.hpp"
#include "output/report/page.hpp"
#include "output/report/plots.hpp"

namespace tutti {
namespace {

void show_reading(Page& page, const Results& results) {
    page.table_section("Papers that could not be read", {}, TableView(results, "failures"));
    page.table_section("Events",
                       "As they were found, in the order of the papers. A machine misreads some "
                       "sentences: check those that matter.",
                       TableView(results, "event_mentions"),
                       {"event", "sentence", "paper", "negated", "hypothesis"});
    if (const TableView types(results, "event_types"); !types.empty()) {
        page.section("Types and rules");
        page.figure("event_types", highest_bars(types, "type", "events"), "Events by type.");
        page.table(TableView(results, "event_rules"));
    }
    page.table_section("Papers", {}, TableView(results, "papers"));
}

std::string read_method(const RecordedOptions& /*option*/) {
    return "Events were read from the text by rules over dependency trees, in the manner of "
           "Reach (Valenzuela-Escárcega et al., Database 2018).";
}

}  // namespace

PageKind read_page() {
    return {"Reading", show_reading, read_method};
}

}  // namespace tutti
