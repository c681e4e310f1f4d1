#include "features/simulate/trajectories.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "base/core/collections.hpp"
#include "base/parallel/stop.hpp"
#include "engine/simulator.hpp"
#include "tutti/error.hpp"

namespace tutti {
namespace {

/// The formats with one line for each element must hold a whole run, and the sums.
constexpr std::size_t most_cells_held = 50'000'000;

class TrajectoryWriter {
public:
    TrajectoryWriter(const Simulation& simulation, std::uint64_t runs, const Sink& sink)
        : simulator_(extend_model({simulation.model}, {}), simulation.protocol,
                     indices(simulation.model.size())),
          model_(simulation.model),
          steps_(simulation.steps),
          runs_(runs),
          sink_(sink),
          by_name_(indices(model_.size())) {
        std::ranges::sort(by_name_, {},
                          [&](std::size_t id) { return model_.elements[id].variable; });
    }

    void write_table() {
        sink_(fmt::format("run\tstep\t{}\n", fmt::join(variables_of(model_), "\t")));
        for (std::uint64_t run = 0; run < runs_; ++run) {
            for_each_row(run, [&](Row row, const std::vector<Level>& levels) {
                sink_(fmt::format("{}\t{}\t{}\n", run, row, fmt::join(levels, "\t")));
            });
        }
    }

    void write_by_step() {
        sink_(fmt::format("# time {} step\n", fmt::join(sorted(variables_of(model_)), " ")));
        for (std::uint64_t run = 0; run < runs_; ++run) {
            for_each_row(run, [&](Row row, const std::vector<Level>& levels) {
                sink_(fmt::format("{0}  {1} {0}\n", row, fmt::join(sorted(levels), " ")));
            });
        }
    }

    void write_by_element(TraceFormat format) {
        std::vector sums(model_.size(), std::vector<std::uint64_t>(steps_ + 1));
        auto squares = sums;
        std::vector courses(model_.size(), std::vector<Level>(steps_ + 1));
        for (std::uint64_t run = 0; run < runs_; ++run) {
            for_each_row(run, [&](Row row, const std::vector<Level>& levels) {
                for (std::size_t id = 0; id < levels.size(); ++id) {
                    const std::uint64_t level = courses[id][row] = levels[id];
                    sums[id][row] += level;
                    squares[id][row] += level * level;
                }
            });
            if (format == TraceFormat::dish1) {
                write_lines(fmt::format("Run #{}\n", run), by_name_, courses);
            }
        }
        if (format == TraceFormat::dish3) sink_(fmt::format("Run #{}\n", runs_ - 1));
        write_lines("Frequency Summary:\n", by_name_, sums);
        write_lines("\nSquares Summary:\n", indices(model_.size()), squares);
    }

    void write_draws() {
        for (std::uint64_t run = 0; run < runs_; ++run) {
            const auto names = mapped(simulator_.draws(run, steps_), [&](ElementId id) {
                return std::string_view(model_[id].variable);
            });
            sink_(fmt::format("Run #{}\n{}\n", run, fmt::join(names, " ")));
        }
    }

private:
    void for_each_row(std::uint64_t run, const auto& visit) {
        if (stop_requested()) throw Stopped();
        std::vector levels(simulator_.start_levels().begin(), simulator_.start_levels().end());
        Row row = 0;
        simulator_.run(run, steps_, [&](std::span<const Change> changes) {
            for (const auto& change : changes) {
                for (; row < change.row; ++row) visit(row, levels);
                levels[change.element] = change.level;
            }
        });
        for (; row <= steps_; ++row) visit(row, levels);
    }

    void write_lines(std::string_view heading, const std::vector<std::size_t>& ids,
                     const auto& values) const {
        sink_(heading);
        for (const auto id : ids) {
            const auto& element = model_.elements[id];
            sink_(fmt::format("{}|{}| {}\n", element.variable, element.levels,
                              fmt::join(values[id], " ")));
        }
    }

    template <class T>
    std::vector<T> sorted(const std::vector<T>& by_element) const {
        return mapped(by_name_, [&](std::size_t id) { return by_element[id]; });
    }

    Simulator simulator_;
    const Model& model_;
    Row steps_;
    std::uint64_t runs_;
    const Sink& sink_;
    std::vector<std::size_t> by_name_;
};

}  // namespace

OutputFile trajectory_file(const Simulation& simulation, std::uint64_t runs, TraceFormat format) {
    const bool by_element = format == TraceFormat::dish1 || format == TraceFormat::dish3;
    if (by_element && simulation.model.size() * simulation.steps > most_cells_held) {
        throw InputError(
            "elements times steps pass 50 million, too many for this trace format; choose tsv or "
            "dish2");
    }
    const auto scheme = simulation.protocol.scheme;
    if (format == TraceFormat::dish7 && scheme != Scheme::ra && scheme != Scheme::fixed_updates) {
        throw InputError("dish7 lists one drawn element for each step; use it with --scheme ra");
    }
    return {format == TraceFormat::tsv ? "trajectories.tsv" : "trajectories.txt",
            [=](const Sink& sink) {
                TrajectoryWriter writer(simulation, runs, sink);
                if (by_element) writer.write_by_element(format);
                if (format == TraceFormat::tsv) writer.write_table();
                if (format == TraceFormat::dish2) writer.write_by_step();
                if (format == TraceFormat::dish7) writer.write_draws();
            }};
}

}  // namespace tutti
