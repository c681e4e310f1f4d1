#include <fmt/core.h>

#include "output/report/page.hpp"
#include "output/report/report.hpp"

namespace tutti {
namespace {

void show_settings(Page& page, const Provenance& provenance) {
    page.section("Settings",
                 "With these options and inputs, a run gives the same results on any number of "
                 "ranks and threads.");
    auto set = provenance.options;
    std::erase_if(
        set, [](const auto& option) { return option.second.empty() || option.second == "false"; });
    ResultTable options{.name = "options", .has_plain_file = false};
    options.add("option", set, [](const auto& option) { return option.first; });
    options.add("value", set, [](const auto& option) { return option.second; });
    page.table(TableView(options));
    page.table(TableView(input_table(provenance)));
}

}  // namespace

std::string RecordedOptions::operator()(const std::string& key, std::string_view otherwise) const {
    for (const auto& [name, value] : provenance_.options) {
        if (name == prefix_ + key && !value.empty()) return value;
    }
    return std::string(otherwise);
}

std::vector<OutputFile> report_files(const Results& results, const PageKind& kind) {
    const auto& provenance = results.provenance;
    Page page(kind.title, results.answer);
    page.table_section("Notes", "What was left unused or had to be assumed.",
                       TableView(results, "warnings"));
    kind.show(page, results);
    const auto method = kind.method != nullptr ? kind.method(RecordedOptions(provenance)) : "";
    page.section("Methods", fmt::format("The analysis was made with tutti {} (seed {}).{}{}",
                                        provenance.program_version, provenance.seed,
                                        method.empty() ? "" : " ", method));
    show_settings(page, provenance);
    return page.finish();
}

}  // namespace tutti
