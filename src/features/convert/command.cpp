#include <fmt/format.h>

#include "base/core/text.hpp"
#include "features/common/call.hpp"
#include "features/common/model_options.hpp"
#include "features/common/network_table.hpp"
#include "features/common/printing.hpp"
#include "features/convert/page.hpp"
#include "model/io/convert.hpp"
#include "tutti/convert.hpp"

namespace tutti {
namespace {

Plan prepare(Inputs inputs, const CommonArguments& common, const ConvertOptions& arguments) {
    const auto source = load_model(inputs, arguments.from);
    const auto target = std::filesystem::path(common.output.value_or("")) / arguments.to;
    const auto [files, left_out] = convert_model(
        *source, target.filename(), scenario_option(arguments.scenario, source->model()));

    const auto paths = mapped(
        files, [&](const OutputFile& file) { return (target.parent_path() / file.name).string(); });
    const auto elements = source->model().size();
    Product product{
        fmt::format("Wrote {} to {}.\n", counted(elements, "element"), joined(paths, " and ")),
        Json({{"elements", elements}, {"files", paths}, {"left_out", left_out}}), std::nullopt,
        files};
    // The converted file may stand among the user's own, or beside other results, so only a folder
    // of its own gets more.
    if (common.output && !std::filesystem::path(arguments.to).has_parent_path() &&
        command_of_results(*common.output).value_or("convert") == "convert") {
        product.results = {inputs.provenance,
                           {network_table({source->model()}, {})},
                           {},
                           fmt::format("Converted a model of {} to {}.",
                                       counted(elements, "element"), arguments.to)};
    }
    Plan plan{inputs.provenance, target.has_parent_path() ? target.parent_path() : ".",
              [=](Workers& /*unused*/) { return Product(product); }};
    plan.replacing.keeps_earlier = true;
    if (!left_out.empty()) {
        plan.warnings.push_back("this format has no place for " + joined(left_out, ", "));
    }
    return plan;
}

OptionList bind_convert(Invocation& invocation) {
    auto& convert = invocation.hold(prepare);
    OptionList list;
    list.text("IN", "FILE", convert.from, "BioRECIPE table, .bnet or SBML-qual").required = true;
    list.text("OUT", "FILE", convert.to,
              "Ends with .xlsx, .csv, .tsv, .bnet, .sbml, .bnd (MaBoSS), .sif or .graphml")
        .required = true;
    add_scenario(list, convert.scenario, "The start state to keep, for formats that hold one");
    add_common(list, invocation.common).help = "Folder that OUT is relative to";
    return list;
}

}  // namespace

Feature convert_feature() {
    return {.name = "convert",
            .purpose = "Write a model in another format",
            .example = "model.xlsx model.sbml",
            .bind = bind_convert,
            .page = convert_page()};
}

Result convert(const Context& context, const ConvertOptions& options, const CommonOptions& common) {
    return call_with(context, convert_feature(), options, common);
}

}  // namespace tutti
