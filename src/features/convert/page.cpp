#include "features/convert/page.hpp"
#include "features/common/model_figures.hpp"
#include "output/report/page.hpp"

namespace tutti {
namespace {

void show_conversion(Page& page, const Results& results) {
    const TableView edges(results, "network");
    if (edges.empty()) return;
    page.section("Network");
    show_network(page, edges);
    page.table(edges, {"regulator", "target", "sign"});
}

}  // namespace

PageKind convert_page() {
    return {"Converted model", show_conversion};
}

}  // namespace tutti
