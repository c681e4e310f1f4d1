#include "cli/scan.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <fstream>

#include "cli/plan.hpp"
#include "cli/printing.hpp"
#include "tutti/core/text.hpp"
#include "tutti/parallel/ordered_map.hpp"
#include "tutti/parallel/stop.hpp"
#include "tutti/results/output_folder.hpp"

namespace tutti {
namespace {

namespace fs = std::filesystem;
using Status = PointOutcome::Status;
using Figures = std::vector<std::pair<std::string, double>>;

/// Written after a point's other files, with the digest of what it was computed from.
constexpr const char* answer_file = "answer.json";

/// Numbers and the lengths of lists, two levels deep; and each of a check's probabilities.
void collect_figures(const Json& answer, const std::string& prefix, Figures& figures) {
    for (const auto& item : answer.items()) {
        const auto& value = item.value();
        const auto name = prefix + item.key();
        if (value.is_number()) figures.emplace_back(name, value);
        if (value.is_object() && prefix.empty()) collect_figures(value, name + '.', figures);
        if (value.is_array() && item.key() == "added") figures.emplace_back(name, value.size());
        if (name != "properties") continue;
        for (const auto& property : value) {
            figures.emplace_back("probability." + property["name"].get<std::string>(),
                                 property["probability"]);
        }
    }
}

struct ScanPoint {
    static constexpr std::string_view name = "scan";
    using Unit = std::size_t;
    using Result = PointOutcome;

    Configuration configuration;
    std::string output;
    ScanAction action = ScanAction::compute;
    int threads = 1;
    std::shared_ptr<InputCache> cache = std::make_shared<InputCache>();

    PointOutcome operator()(std::size_t number) const {
        Workers own(Workers::ThisRankOnly{threads});
        return outcome(own, number);
    }

    /// A fault in one point's inputs spares the rest. Any other, such as a full disk, ends the
    /// scan.
    PointOutcome outcome(Workers& workers, std::size_t number) const {
        try {
            return attempt(workers, number);
        } catch (const InputError& error) {
            return {Status::failed, error.what()};
        } catch (const std::exception&) {
            request_stop();
            throw;
        }
    }

    PointOutcome attempt(Workers& workers, std::size_t number) const {
        const auto folder = fs::path(output) / "points" / std::to_string(number + 1);
        auto given = configuration.options;
        append(given, configuration.point(number));
        given.push_back({"output", {folder}});
        const auto invocation = invocation_of(command_named(configuration.command), given);
        const auto plan = invocation.plan(*cache);
        PointOutcome outcome{Status::planned, joined(plan.warnings, "; "), plan.core_seconds};
        if (action == ScanAction::plan) return outcome;

        std::ifstream saved_file(folder / answer_file);
        auto saved = Json::parse(saved_file, nullptr, /*allow_exceptions=*/false);
        if (!saved.is_object() || saved["digest"] != plan.provenance.digest()) {
            if (action == ScanAction::collect) {
                return {Status::missing, saved.is_object() ? "computed from other inputs or options"
                                                           : "not computed yet"};
            }
            fs::remove(folder / answer_file);
            saved = {{"digest", plan.provenance.digest()},
                     {"answer", Json::parse(execute(workers, plan, invocation.common).json)}};
            OutputFolder(folder).save({file_holding(answer_file, print_json(saved))},
                                      plan.provenance);
        }
        outcome.status = Status::done;
        collect_figures(saved["answer"], "", outcome.figures);
        return outcome;
    }

    void fields(auto&& visit) { visit(configuration, output, action, threads); }
};

}  // namespace

JobKind scan_job_kind() {
    return OrderedMap<ScanPoint>::kind();
}

std::vector<PointOutcome> run_points(Workers& workers, const Configuration& configuration,
                                     const std::string& output,
                                     const std::vector<std::size_t>& points, ScanAction action) {
    ScanPoint job{configuration, output, action};
    // Too few points to give each rank one take turns on all ranks.
    if (points.size() < workers.ranks()) {
        return mapped(points, [&](std::size_t number) { return job.outcome(workers, number); });
    }
    // Points are independent, so they scale best side by side, each on as few threads as will do.
    job.threads = static_cast<int>(
        std::clamp<std::size_t>(workers.capacity() / points.size(), 1, workers.threads()));
    workers.progress().begin("scanning");
    return OrderedMap<ScanPoint>(workers, job, job.threads)(points);
}

ResultTable scan_table(const Configuration& configuration,
                       const std::vector<PointOutcome>& outcomes) {
    const auto numbers = indices(outcomes.size());
    ResultTable table{"scan"};
    table.add("point", numbers, [](std::size_t number) { return number + 1; });
    for (std::size_t axis = 0; axis < configuration.axes.size(); ++axis) {
        table.add(configuration.axes[axis].option, numbers, [&](std::size_t number) {
            return joined(configuration.point(number)[axis].values, ", ");
        });
    }
    table.add("status", outcomes, [](const PointOutcome& one) {
        return one.status == Status::done ? "done" : "failed";
    });
    table.add("message", outcomes, [](const PointOutcome& one) { return one.message; });

    ResultTable::Block block{"figures", {}, {}};
    std::map<std::string_view, std::size_t> columns;
    for (const auto& outcome : outcomes) {
        for (const auto& figure : outcome.figures) {
            if (columns.try_emplace(figure.first, columns.size()).second) {
                block.headers.push_back(figure.first);
            }
        }
    }
    block.values.assign(outcomes.size() * columns.size(), no_number);
    for (const auto number : numbers) {
        for (const auto& [name, value] : outcomes[number].figures) {
            block.values[number * columns.size() + columns[name]] = value;
        }
    }
    if (!columns.empty()) table.block = std::move(block);
    return table;
}

}  // namespace tutti
