#include <fmt/format.h>

#include "cli/inputs.hpp"
#include "cli/printing.hpp"
#include "tutti/core/text.hpp"
#include "tutti/formats/convert.hpp"
#include "tutti/results/output_folder.hpp"

namespace tutti {

std::string run(Workers& /*workers*/, CommonArguments common, const ConvertArguments& arguments) {
    const auto source = load_model(arguments.from, common.provenance);
    const auto target = std::filesystem::path(common.output.value_or("")) / arguments.to;
    const auto [files, left_out] =
        convert(*source, target.filename(), scenario_option(arguments.scenario, source->model()));
    OutputFolder(target.has_parent_path() ? target.parent_path() : ".")
        .save(files, common.provenance);

    const auto paths = mapped(
        files, [&](const OutputFile& file) { return (target.parent_path() / file.name).string(); });
    if (!left_out.empty())
        fmt::print(stderr, "tutti: this format has no place for {}\n", fmt::join(left_out, ", "));
    const auto elements = source->model().size();
    if (common.json)
        return print_json({{"elements", elements}, {"files", paths}, {"left_out", left_out}});
    return fmt::format("Wrote {} to {}.\n", counted(elements, "element"),
                       fmt::join(paths, " and "));
}

}  // namespace tutti
