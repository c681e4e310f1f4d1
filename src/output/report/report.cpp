#include "output/report/report.hpp"

#include <algorithm>

#include "output/report/pages.hpp"
#include "tutti/error.hpp"
#include "base/core/text.hpp"

namespace tutti {
namespace {

struct PageKind {
    std::string_view command;
    std::string_view title;
    void (*show)(Page&, const Results&);
};

constexpr std::array page_kinds{
    PageKind{"scan", "Scan", show_scan},
    PageKind{"run", "From papers to a model", show_pipeline},
    PageKind{"extend", "Model extension", show_extension},
    PageKind{"check", "Model check", show_check},
    PageKind{"simulate", "Simulation", show_simulation},
    PageKind{"screen", "Mutant screen", show_screen},
    PageKind{"mine", "Frequent patterns", show_mining},
    PageKind{"read", "Reading", show_reading},
    PageKind{"assemble", "Assembled knowledge", show_assembly},
    PageKind{"belief", "Belief models", show_belief},
    PageKind{"resources", "Resources", show_resources},
    PageKind{"mutex", "Mutually exclusive alterations", show_mutex},
    PageKind{"codependency", "Gene co-dependency", show_codependency},
    PageKind{"yield", "Curation yield", show_yield},
    PageKind{"convert", "Converted model", show_conversion},
};

const PageKind& kind_of(const Results& results) {
    const auto command = TableView(results, "scan").empty() ? results.provenance.command : "scan";
    const auto* kind = std::ranges::find(page_kinds, command, &PageKind::command);
    static constexpr PageKind plain{"", "Results", [](Page& page, const Results& all) {
                                        for (const auto& table : all.tables) {
                                            page.table_section(table.name, {}, TableView(table));
                                        }
                                    }};
    return kind == page_kinds.end() ? plain : *kind;
}

}  // namespace

std::vector<OutputFile> report_files(const Results& results) {
    const auto& kind = kind_of(results);
    Page page(kind.title, results.answer);
    page.table_section("Notes", "What was left unused or had to be assumed.",
                       TableView(results, "warnings"));
    kind.show(page, results);
    show_methods_and_settings(page, results.provenance);
    return page.finish();
}

}  // namespace tutti
