#include "features/check/page.hpp"
#include "features/common/model_figures.hpp"
#include "output/report/page.hpp"

namespace tutti {
namespace {

void show_check(Page& page, const Results& results) {
    const TableView properties(results, "probabilities");
    const auto drawn = properties.first(most_properties_drawn);
    page.section("Properties");
    show_probabilities(page, drawn, {probabilities_in(drawn, "", "measured")},
                       drawn.size() < properties.size()
                           ? "How often the first properties hold, with intervals."
                           : "How often each property holds, with its interval.");
    list_probabilities(page, properties);
}

std::string check_method(const RecordedOptions& option) {
    return option("traces").empty()
               ? checking_method(option) + simulation_method(option)
               : "Saved runs were judged against properties in bounded linear temporal logic.";
}

}  // namespace

PageKind check_page() {
    return {"Model check", show_check, check_method};
}

}  // namespace tutti
