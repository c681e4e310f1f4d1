#include "engine/simulation.hpp"

#include <algorithm>
#include <cmath>
#include <deque>
#include <string_view>
#include <unordered_map>

#include "base/parallel/ordered_map.hpp"
#include "engine/simulator.hpp"
#include "engine/verdicts.hpp"
#include "tutti/error.hpp"

namespace tutti {
namespace {

constexpr std::size_t most_counts = 20'000'000;

/// Counts the first so many distinct end states, in run order. A state that is at all common is
/// met long before the census fills, and the counts that it holds are exact.
class Census {
public:
    void add(std::span<const Level> levels, std::uint64_t runs) {
        constexpr std::size_t capacity = 10'000;
        if (const auto found = places_.find(bytes_of(levels)); found != places_.end()) {
            found->second->runs += runs;
        } else if (states_.size() < capacity) {
            auto& state = states_.emplace_back(EndState{{levels.begin(), levels.end()}, runs});
            places_.emplace(bytes_of(state.levels), &state);
        }
    }

    /// In order of first appearance.
    std::vector<EndState> take() {
        return {std::move_iterator(states_.begin()), std::move_iterator(states_.end())};
    }

private:
    static std::string_view bytes_of(std::span<const Level> levels) {
        return {reinterpret_cast<const char*>(levels.data()), levels.size()};
    }

    std::deque<EndState> states_;
    std::unordered_map<std::string_view, EndState*> places_;
};

TimeCourse empty_course(const Simulation& simulation) {
    TimeCourse course;
    for (Row row = 0; row < simulation.steps; row += simulation.every) course.rows.push_back(row);
    course.rows.push_back(simulation.steps);
    course.first_column.push_back(0);
    for (const auto& element : simulation.model.elements) {
        course.first_column.push_back(course.first_column.back() + element.levels);
    }
    return course;
}

/// What some runs add to a time course.
struct Contribution {
    /// How each count differs from that of the kept row before, so that a run costs only its
    /// changes.
    std::vector<std::int32_t> differences;
    std::vector<EndState> end_states;

    void fields(auto&& visit) { visit(differences, end_states); }
};

struct SimulateRuns {
    static constexpr std::string_view name = "simulate";
    /// No more than the census holds, so that every run's end state comes back.
    static constexpr std::uint64_t most_runs = 8192;
    using Unit = RunRange;
    using Result = Contribution;

    Simulation simulation;

    Contribution operator()(RunRange runs) const {
        const auto layout = empty_course(simulation);
        const auto& columns = layout.first_column;
        const auto elements = simulation.model.size();
        Simulator simulator(extend_model({simulation.model}, {}), simulation.protocol,
                            indices(elements));

        std::vector<std::int32_t> differences(layout.rows.size() * columns.back());
        for (std::size_t id = 0; id < elements; ++id) {
            differences[columns[id] + simulator.start_levels()[id]] =
                static_cast<std::int32_t>(runs.count);
        }
        const Simulator::Listener count = [&](std::span<const Change> changes) {
            for (const auto& [row, id, level, move] : changes) {
                const Row point = (row + simulation.every - 1) / simulation.every;
                auto* now = &differences[point * columns.back() + columns[id] + level];
                ++*now;
                --*(now - move);
            }
        };
        Census census;
        for (std::uint64_t run = 0; run < runs.count; ++run) {
            simulator.run(runs.first + run, simulation.steps, count);
            census.add(simulator.levels(), 1);
        }
        return {std::move(differences), census.take()};
    }

    void fields(auto&& visit) { visit(simulation); }
};

std::vector<EndState> commonest(std::vector<EndState> states, const Simulation& simulation) {
    constexpr std::size_t most_listed = 1000;
    std::ranges::stable_sort(states, std::greater{}, &EndState::runs);
    states.resize(std::min(states.size(), most_listed));

    const auto& model = simulation.model;
    const auto starts = starts_under(model, simulation.protocol.condition);
    const auto updatable = updatable_elements(model);
    for (auto& state : states) {
        state.fixed_point = std::ranges::all_of(updatable, [&](ElementId id) {
            return starts[id].kind == Start::Kind::pinned ||
                   next_level(model, id, state.levels) == state.levels[id];
        });
    }
    return states;
}

}  // namespace

std::span<const std::int64_t> TimeCourse::level_counts(std::size_t point,
                                                       std::size_t element) const {
    return std::span(counts).subspan(point * first_column.back() + first_column[element],
                                     first_column[element + 1] - first_column[element]);
}

MeanLevel TimeCourse::mean(std::size_t point, std::size_t element) const {
    const auto levels = level_counts(point, element);
    const auto top = static_cast<double>(levels.size() - 1);
    const auto n = static_cast<double>(runs);
    double sum = 0;
    double squares = 0;
    for (std::size_t level = 0; level < levels.size(); ++level) {
        sum += static_cast<double>(level * levels[level]);
        squares += static_cast<double>(level * level * levels[level]);
    }
    const double mean = sum / n;
    const auto [low, high] =
        score_interval(mean / top, (squares / n - mean * mean) / (top * top), n);
    return {mean, low * top, high * top};
}

JobKind simulation_job_kind() {
    return OrderedMap<SimulateRuns>::kind();
}

TimeCourse simulate(Workers& workers, Simulation simulation, std::uint64_t runs) {
    auto course = empty_course(simulation);
    const auto width = course.first_column.back();
    if (course.rows.size() * width > most_counts) {
        throw InputError("the time course would hold over 20 million counts; raise --every");
    }
    course.runs = runs;
    course.counts.resize(course.rows.size() * width);

    OrderedMap<SimulateRuns> map(workers, {std::move(simulation)});
    const auto units_per_round = 4 * workers.capacity();
    const auto share = std::min(divide_up(runs, units_per_round), SimulateRuns::most_runs);
    Census census;
    for (std::uint64_t done = 0; done < runs;) {
        workers.progress().begin("simulating from run " + std::to_string(done));
        std::vector<RunRange> units;
        for (; done < runs && units.size() < units_per_round; done += units.back().count) {
            units.push_back({done, std::min(share, runs - done)});
        }
        for (const auto& [differences, end_states] : map(units)) {
            std::ranges::transform(course.counts, differences, course.counts.begin(), std::plus{});
            for (const auto& state : end_states) census.add(state.levels, state.runs);
        }
    }
    for (auto i = width; i < course.counts.size(); ++i) {
        course.counts[i] += course.counts[i - width];
    }
    course.end_states = commonest(census.take(), map.job().simulation);
    return course;
}

}  // namespace tutti
