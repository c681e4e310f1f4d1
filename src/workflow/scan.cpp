#include "workflow/scan.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/core/text.hpp"
#include "base/parallel/ordered_map.hpp"
#include "base/parallel/stop.hpp"
#include "features/common/printing.hpp"

namespace tutti {
namespace {

using Status = PointOutcome::Status;
using Figures = std::vector<std::pair<std::string, double>>;

/// Numbers and the lengths of lists, two levels deep; and each of a check's probabilities.
void collect_figures(const Json& answer, const std::string& prefix, int depth, Figures& figures) {
    for (const auto& item : answer.items()) {
        const auto& value = item.value();
        const auto name = prefix + item.key();
        if (value.is_number()) figures.emplace_back(name, value);
        if (value.is_object() && depth == 0) collect_figures(value, name + '.', depth + 1, figures);
        if (value.is_array() && item.key() == "added") figures.emplace_back(name, value.size());
        if (name != "properties") continue;
        for (const auto& property : value) {
            figures.emplace_back("probability." + property["name"].get<std::string>(),
                                 property["probability"]);
        }
    }
}

/// Points run side by side, so only their warnings are passed on.
class WarningsOnly : public Progress {
public:
    explicit WarningsOnly(Progress* listener) : listener_(listener) {}

    void warn(std::string_view message) override {
        if (listener_ != nullptr) listener_->warn(message);
    }

private:
    Progress* listener_;
};

struct ScanPoint {
    static constexpr std::string_view name = "scan";
    using Unit = std::size_t;
    using Result = PointOutcome;

    Configuration configuration;
    std::string output;
    RunAction action = RunAction::compute;
    int threads = 1;
    Progress* progress = nullptr;  ///< on rank 0
    std::shared_ptr<InputCache> cache = std::make_shared<InputCache>();

    PointOutcome operator()(std::size_t number) const {
        Workers own(Workers::ThisRankOnly{threads});
        WarningsOnly warnings(progress);
        own.report_to(warnings);
        return outcome(own, number);
    }

    /// A fault in one point's inputs spares the rest. Any other, such as a full disk, ends the
    /// scan.
    PointOutcome outcome(Workers& workers, std::size_t number) const {
        try {
            return attempt(workers, number);
        } catch (const InputError& error) {
            // What the point gave before answers another question.
            if (action == RunAction::compute) {
                Pipeline(configuration, output, number).remove_results();
            }
            return {Status::failed, error.what()};
        } catch (const std::exception&) {
            request_stop();
            throw;
        }
    }

    PointOutcome attempt(Workers& workers, std::size_t number) const {
        PointOutcome outcome{action == RunAction::plan ? Status::planned : Status::done};
        std::vector<std::string> warnings;
        for (const auto& stage :
             Pipeline(configuration, output, number).run(workers, *cache, action)) {
            append(warnings, stage.warnings);
            outcome.core_seconds += stage.core_seconds;
            if (action == RunAction::plan) continue;
            if (!stage.is_done()) {
                return {Status::missing, stage.status == StageOutcome::Status::out_of_date
                                             ? "computed from other inputs or options"
                                             : "not computed yet"};
            }
            collect_figures(stage.run.json, configuration.is_pipeline ? stage.name + '.' : "", 0,
                            outcome.figures);
        }
        outcome.message = joined(warnings, "; ");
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
                                     const std::vector<std::size_t>& points, RunAction action) {
    ScanPoint job{configuration, output, action, 1, &workers.progress()};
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
