#include "features/resources/page.hpp"
#include "output/report/page.hpp"

namespace tutti {
namespace {

void show_resources(Page& page, const Results& results) {
    page.table_section("What the bundle holds",
                       "Assembly leaves out the steps whose parts have no entries.",
                       TableView(results, "parts"));
}

}  // namespace

PageKind resources_page() {
    return {"Resources", show_resources};
}

}  // namespace tutti
