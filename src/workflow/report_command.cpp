#include <fmt/core.h>

#include "features/common/call.hpp"
#include "features/common/feature.hpp"
#include "features/common/printing.hpp"
#include "features/mine/page.hpp"
#include "output/hdf5_image.hpp"
#include "output/report/report.hpp"
#include "tutti/report.hpp"
#include "workflow/pages.hpp"

namespace tutti {
namespace {

namespace fs = std::filesystem;

Plan prepare(Inputs inputs, const CommonArguments& common, const ReportOptions& arguments) {
    fs::path source = arguments.results;
    if (fs::is_directory(source)) source /= "results.h5";
    const auto folder =
        common.output.value_or(source.has_parent_path() ? source.parent_path() : ".");
    const auto results = read_results(source);
    const auto page = (fs::path(folder) / "report.html").string();
    Product product{fmt::format("{}\nWrote {}.\n", results.answer, page),
                    Json({{"answer", results.answer}, {"report", page}}), std::nullopt,
                    report_files(results, page_for(results))};
    if (arguments.pictures) product.files.push_back(pattern_pictures(results, *arguments.pictures));
    Plan plan{std::move(inputs.provenance), folder,
              [=](Workers& /*unused*/) { return Product(product); }};
    // Beside its results, the report belongs with them.
    std::error_code absent;
    if (fs::equivalent(source, fs::path(folder) / "results.h5", absent)) {
        plan.provenance.command = command_of_results(folder).value_or(results.provenance.command);
        plan.replacing.keeps_earlier = true;
    }
    return plan;
}

OptionList bind_report(Invocation& invocation) {
    auto& report = invocation.hold(prepare);
    OptionList list;
    list.text("RESULTS", "DIR", report.results, "A command's output folder, or its results.h5")
        .required = true;
    list.count("--pictures", report.pictures, 1, 100'000,
               "Also draw this many mined patterns, each as an SVG in pattern_pictures.zip");
    add_common(list, invocation.common).help = "Folder for the report (default: beside results.h5)";
    return list;
}

}  // namespace

Feature report_feature() {
    return {.name = "report",
            .purpose = "Make report.html and its figures again, from results.h5 alone",
            .example = "out",
            .bind = bind_report};
}

Result report(const Context& context, const ReportOptions& options, const CommonOptions& common) {
    return call_with(context, report_feature(), options, common);
}

}  // namespace tutti
