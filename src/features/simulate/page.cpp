#include <fmt/core.h>

#include "features/common/model_figures.hpp"
#include "features/simulate/page.hpp"
#include "output/report/page.hpp"

namespace tutti {
namespace {

void show_simulation(Page& page, const Results& results) {
    page.section("Time courses");
    page.figure("time_course", course_panels(TableView(results, "plotted_courses")),
                "Mean levels with 95% bands, for the elements named in --plot or else the 48 that "
                "vary most. All are in time_course.tsv.");
    page.table_section(
        "End states",
        "Where the runs ended, with 95% intervals. No update can change a fixed point. The list is "
        "a sample: the model may have other fixed points that no run reached.",
        TableView(results, "end_states"));
}

std::string simulate_method(const RecordedOptions& option) {
    return fmt::format("The model was simulated {} times. {}", option("runs"),
                       simulation_method(option));
}

}  // namespace

PageKind simulate_page() {
    return {"Simulation", show_simulation, simulate_method};
}

}  // namespace tutti
