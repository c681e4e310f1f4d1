#include "tutti/report/report.hpp"

#include <algorithm>

#include "report/pages.hpp"
#include "tutti/core/error.hpp"
#include "tutti/core/text.hpp"

namespace tutti {
namespace {

struct PageKind {
    std::string_view command;
    std::string_view title;
    void (*show)(Page&, const Results&);
    /// Figures that some results lack. One that an earlier run left would mislead.
    std::string_view optional_figures{};
};

constexpr std::string_view extension_figures = "properties front network time_courses";

constexpr std::array page_kinds{
    PageKind{"scan", "Scan", show_scan, "scan"},
    PageKind{"run", "From papers to a model", show_pipeline, extension_figures},
    PageKind{"extend", "Model extension", show_extension, extension_figures},
    PageKind{"check", "Model check", show_check},
    PageKind{"simulate", "Simulation", show_simulation},
    PageKind{"screen", "Mutant screen", show_screen},
    PageKind{"mine", "Frequent patterns", show_mining, "patterns sizes queries"},
    PageKind{"read", "Reading", show_reading, "event_types"},
    PageKind{"assemble", "Assembled knowledge", show_assembly},
    PageKind{"belief", "Belief models", show_belief, "curves calibration precision_recall"},
    PageKind{"resources", "Resources", show_resources},
    PageKind{"mutex", "Mutually exclusive alterations", show_mutex, "oncoprint groups"},
    PageKind{"codependency", "Gene co-dependency", show_codependency},
    PageKind{"yield", "Curation yield", show_yield},
    PageKind{"convert", "Converted model", show_conversion, "network"},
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
    kind.show(page, results);
    show_methods_and_settings(page, results.provenance);
    auto files = page.finish();
    for (const auto figure : split(kind.optional_figures, " ")) {
        const auto name = std::string(figure) + ".svg";
        if (std::ranges::count(files, name, &OutputFile::name) == 0) {
            files.push_back({name, nullptr});
        }
    }
    return files;
}

}  // namespace tutti
