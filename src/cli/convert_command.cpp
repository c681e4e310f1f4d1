#include <fmt/format.h>

#include "cli/plan.hpp"
#include "cli/printing.hpp"
#include "tutti/core/text.hpp"
#include "tutti/formats/convert.hpp"

namespace tutti {

Plan prepare(Inputs inputs, const CommonArguments& common, const ConvertArguments& arguments) {
    const auto source = inputs.model(arguments.from);
    const auto target = std::filesystem::path(common.output.value_or("")) / arguments.to;
    const auto [files, left_out] =
        convert(*source, target.filename(), scenario_option(arguments.scenario, source->model()));

    const auto paths = mapped(
        files, [&](const OutputFile& file) { return (target.parent_path() / file.name).string(); });
    const auto elements = source->model().size();
    const Product product{
        fmt::format("Wrote {} to {}.\n", counted(elements, "element"), joined(paths, " and ")),
        print_json({{"elements", elements}, {"files", paths}, {"left_out", left_out}}),
        std::nullopt, files};
    Plan plan{inputs.provenance, target.has_parent_path() ? target.parent_path() : ".",
              [=](Workers& /*unused*/) { return Product(product); }};
    if (!left_out.empty()) {
        plan.warnings.push_back("this format has no place for " + joined(left_out, ", "));
    }
    return plan;
}

}  // namespace tutti
