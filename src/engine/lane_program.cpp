#include "engine/lane_program.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cassert>
#include <map>
#include <utility>

#include "base/core/collections.hpp"
#include "engine/lane_kernel.hpp"
#include "engine/rule_circuit.hpp"
#include "engine/scope.hpp"

namespace tutti {
namespace {

/// Circuits grow with the square of the grid, and with the size of a comparison's truth table.
constexpr std::size_t finest_grid = 13;
constexpr std::size_t largest_truth_table = 256;

std::optional<std::vector<bool>> truth_table_of(const Comparison& comparison, const Model& model) {
    const auto level_counts =
        mapped(comparison.variables, [&](std::size_t id) { return model.elements[id].levels; });
    return comparison.truth_table(level_counts, largest_truth_table);
}

/// Null if the element can run on the lanes.
const char* unsupported_feature(const Element& element) {
    if (element.turn.rate != 1) return "an update rate";
    if (!element.turn.group.empty()) return "an update group";
    if (element.table) return "a truth table";
    if (has_memory(element)) return "a delay, a lag or a trend";
    if (!is_logical(element.rules.positive) || !is_logical(element.rules.negative)) {
        return "a sum or a weight in its rule";
    }
    return nullptr;
}

/// What drawing a slot does to one row, in the lanes where the slot stands for that row.
struct Update {
    LaneMask lanes;
    AddedRegulators added;
};

/// The lanes in which an element is pinned, and its planes there.
struct Pins {
    LaneMask lanes;
    std::vector<LaneMask> planes;
};

/// The state has one row for each baseline element, one for all new inputs, and one for each
/// slot past the baseline's. The last kind holds different new elements in different lanes.
class LaneCompiler {
public:
    LaneCompiler(const ModelFamily& family, const Experiment& experiment,
                 const std::vector<std::size_t>& settling)
        : family_(family),
          experiment_(experiment),
          settling_(settling),
          observations_(experiment.observations()),
          starts_(starts_under(family.baseline, experiment.protocol.condition)),
          baseline_slots_(updatable_elements(family.baseline)) {
        newcomer_.response.style = family.style();
    }

    LaneProgram compile(std::span<const Variant> members) {
        const auto extra_slots = newly_updatable(family_, members.front().edges).size();
        updates_.resize(baseline_slots_.size() + extra_slots);
        for (std::size_t slot = 0; slot < baseline_slots_.size(); ++slot) {
            updates_[slot][baseline_slots_[slot]].lanes = ~LaneMask{};
        }
        for (std::size_t lane = 0; lane < members.size(); ++lane) {
            place(members[lane].edges, lane);
            for (const auto& setting : members[lane].pins) pin(setting, lane);
        }

        const auto row_count = input_row() + 1 + extra_slots;
        drop_updates_out_of_scope(row_count);
        const auto toggles = toggles_in(starts_);
        program_.timed.push_back({0, routine([&] { write_start(row_count, toggles); })});
        for (const auto& scheduled : toggles) {
            const auto id = scheduled.element;
            const auto level = constant_planes(rows_[id].size(), scheduled.toggle.level);
            program_.timed.push_back({scheduled.toggle.step, routine([&] { set(id, level); })});
        }
        for (const auto& slot : updates_) {
            program_.slots.push_back(routine([&] {
                for (const auto& [row, update] : slot) write_update(row, update);
            }));
        }
        if (!settling_.empty()) write_bounds();
        return std::move(program_);
    }

private:
    std::size_t input_row() const { return family_.baseline.size(); }

    void place(const Extension& member, std::size_t lane) {
        const auto extra = newly_updatable(family_, member);
        assert(baseline_slots_.size() + extra.size() == updates_.size());
        const auto row_of = [&](ElementId id) -> std::size_t {
            if (!family_.is_new(id)) return id;
            return input_row() +
                   (std::ranges::binary_search(extra, id) ? 1 + rank_in(extra, id) : 0);
        };
        for (const auto& edge : member) {
            const auto slot = family_[edge.target].updatable()
                                  ? rank_in(baseline_slots_, edge.target)
                                  : baseline_slots_.size() + rank_in(extra, edge.target);
            auto& update = updates_[slot][row_of(edge.target)];
            update.lanes.set(lane);
            auto [rule, regulator] = placement_of(family_, edge);
            regulator.element = ElementId(row_of(regulator.element));
            update.added[{rule, edge.join, regulator}].set(lane);
        }
    }

    void pin(const Setting& setting, std::size_t lane) {
        assert(setting.kind == Start::Kind::pinned);
        auto& [lanes, planes] = pins_[setting.element];
        planes.resize(family_[setting.element].top());
        lanes.set(lane);
        LaneMask own;
        own.set(lane);
        // A later pin replaces an earlier one.
        for (std::size_t plane = 0; plane < planes.size(); ++plane) {
            planes[plane] = plane < setting.level ? planes[plane] | own : planes[plane] & ~own;
        }
    }

    void drop_updates_out_of_scope(std::size_t row_count) {
        auto& influences = program_.influences = influences_in(family_.baseline);
        for (const auto& slot : updates_) {
            for (const auto& [row, update] : slot) {
                for (const auto& added : update.added) {
                    influences.push_back({added.first.regulator.element, row});
                }
            }
        }
        const auto is_pinned = [&](std::size_t row) {
            return row < input_row() && starts_[row].kind == Start::Kind::pinned;
        };
        std::erase_if(influences, [&](const Arc& arc) { return is_pinned(arc.to); });
        auto watched = experiment_.watched();
        append(watched, settling_);
        const auto simulated = in_scope(experiment_.scope, watched, row_count, influences);
        for (auto& slot : updates_) {
            std::erase_if(slot, [&](const auto& update) {
                return !simulated[update.first] || is_pinned(update.first);
            });
        }
    }

    const Element& element_in(std::size_t row) const {
        return row < input_row() ? family_.baseline.elements[row] : newcomer_;
    }

    LaneMask unpinned_lanes(std::size_t row) const {
        const auto pinned = pins_.find(row);
        return pinned == pins_.end() ? ~LaneMask{} : ~pinned->second.lanes;
    }

    std::vector<Register> registers_of(std::span<const Wire> planes) {
        return mapped(planes, [&](Wire plane) { return circuit_.read(plane); });
    }

    Planes new_states(std::size_t count) {
        return mapped(indices(count), [&](std::size_t /*plane*/) { return circuit_.state(); });
    }

    void write_bounds() {
        auto low = rows_;
        auto high = rows_;
        program_.bounds.resize(rows_.size());
        for (const auto row : settling_) program_.bounds[row].level = registers_of(rows_[row]);
        for (const auto& slot : updates_) {
            for (const auto& [row, update] : slot) {
                auto& bounds = program_.bounds[row];
                if (!bounds.low.empty()) continue;
                low[row] = new_states(rows_[row].size());
                high[row] = new_states(rows_[row].size());
                bounds = {
                    registers_of(rows_[row]), registers_of(low[row]), registers_of(high[row]), {}};
            }
        }

        const auto most_planes = std::ranges::max(rows_, {}, &Planes::size).size();
        const auto results = std::array{new_states(most_planes), new_states(most_planes)};
        program_.attracting_low = registers_of(results[0]);
        program_.attracting_high = registers_of(results[1]);
        for (const auto& slot : updates_) {
            for (const auto& entry : slot) {
                const auto row = entry.first;
                const auto write = [&](Bound bound, std::span<const Wire> result) {
                    circuit_.assign(result.first(rows_[row].size()),
                                    attracting_planes(circuit_, {low, high}, row, element_in(row),
                                                      entry.second.added, bound));
                };
                program_.bounds[row].rules.push_back({routine([&] {
                                                          write(Bound::lower, results[0]);
                                                          write(Bound::upper, results[1]);
                                                      }),
                                                      entry.second.lanes & unpinned_lanes(row)});
            }
        }
        find_upstream_lanes();
    }

    /// The scope covers all lanes, but a lane's verdict must not depend on the edges of another.
    void find_upstream_lanes() {
        std::vector<std::vector<std::pair<std::size_t, LaneMask>>> regulators(rows_.size());
        for (const auto& slot : updates_) {
            for (const auto& [row, update] : slot) {
                const auto free = unpinned_lanes(row);
                for (const auto id : regulators_of(element_in(row))) {
                    regulators[row].emplace_back(id, free);
                }
                for (const auto& [added, lanes] : update.added) {
                    regulators[row].emplace_back(added.regulator.element, lanes & free);
                }
            }
        }
        auto& upstream = program_.upstream;
        upstream.resize(rows_.size());
        for (const auto row : settling_) upstream[row] = ~LaneMask{};
        for (auto due = settling_; !due.empty();) {
            for (const auto row : std::exchange(due, {})) {
                for (const auto& [regulator, lanes] : regulators[row]) {
                    const auto wider = upstream[regulator] | (upstream[row] & lanes);
                    if (std::exchange(upstream[regulator], wider) != wider) {
                        due.push_back(regulator);
                    }
                }
            }
            sort_unique(due);
        }
    }

    Planes start_of(std::size_t row) const {
        if (row < input_row()) {
            return constant_planes(family_.baseline.elements[row].top(), starts_[row].level);
        }
        const auto& defaults = family_.defaults;
        return constant_planes(defaults.levels - 1, row == input_row() ? defaults.input_level
                                                                       : defaults.regulated_start);
    }

    /// Rows that never change stay constants, which the circuit folds away.
    void write_start(std::size_t row_count, std::span<const ScheduledToggle> toggles) {
        std::vector<bool> changing(row_count);
        for (const auto& toggle : toggles) changing[toggle.element] = true;
        for (const auto& slot : updates_) {
            for (const auto& update : slot) changing[update.first] = true;
        }
        program_.random_starts = RandomStarts(family_.baseline, starts_);
        program_.start_planes.resize(input_row());
        for (std::size_t row = 0; row < row_count; ++row) {
            const bool random = row < input_row() && starts_[row].kind == Start::Kind::random;
            auto& planes = rows_.emplace_back(with_pins(row, start_of(row)));
            if (!changing[row] && !random) continue;
            for (auto& plane : planes) plane = circuit_.state();
            if (random) program_.start_planes[row] = registers_of(planes);
            circuit_.assign(planes, with_pins(row, random ? planes : start_of(row)));
        }
        observers_.resize(row_count);
        for (std::size_t i = 0; i < observations_.size(); ++i) {
            for (const auto row : observations_[i].variables) observers_[row].push_back(i);
            observe(i);
        }
    }

    void write_update(std::size_t row, const Update& update) {
        auto next = update_planes(circuit_, rows_, row, element_in(row), update.added);
        const auto here = circuit_.constant(update.lanes);
        for (std::size_t plane = 0; plane < next.size(); ++plane) {
            next[plane] = circuit_.any(
                {circuit_.all({here, next[plane]}), circuit_.all({~here, rows_[row][plane]})});
        }
        set(row, next);
    }

    Planes with_pins(std::size_t row, Planes level) {
        const auto pinned = pins_.find(row);
        if (pinned == pins_.end()) return level;
        const auto free = ~circuit_.constant(pinned->second.lanes);
        for (std::size_t plane = 0; plane < level.size(); ++plane) {
            level[plane] = circuit_.any({circuit_.all({free, level[plane]}),
                                         circuit_.constant(pinned->second.planes[plane])});
        }
        return level;
    }

    void set(std::size_t row, const Planes& level) {
        circuit_.assign(rows_[row], with_pins(row, level));
        for (const auto observation : observers_[row]) observe(observation);
    }

    void observe(std::size_t observation) {
        const auto& comparison = observations_[observation];
        const auto table = truth_table_of(comparison, family_.baseline).value();
        circuit_.observe(decide(table, 0, table.size(), comparison.variables), observation);
    }

    /// The part [first, first + size) of a truth table over `rows`, split on the last of them.
    Wire decide(const std::vector<bool>& table, std::size_t first, std::size_t size,
                std::span<const std::size_t> rows) {
        if (rows.empty()) return table[first] ? all_lanes : no_lanes;
        const auto& planes = rows_[rows.back()];
        const auto part = size / (planes.size() + 1);
        if (part == 1) {
            return level_is(circuit_, planes,
                            [&](std::size_t level) { return table[first + level]; });
        }
        return circuit_.any(mapped(indices(planes.size() + 1), [&](std::size_t level) {
            return circuit_.all(
                {level_is(circuit_, planes, [&](std::size_t other) { return other == level; }),
                 decide(table, first + level * part, part, rows.first(rows.size() - 1))});
        }));
    }

    Routine routine(auto write_gates) {
        const auto first = static_cast<std::uint32_t>(program_.gates.size());
        write_gates();
        return {first, static_cast<std::uint32_t>(program_.gates.size()) - first};
    }

    const ModelFamily& family_;
    const Experiment& experiment_;
    const std::vector<std::size_t>& settling_;
    std::vector<Comparison> observations_;
    std::vector<Start> starts_;
    std::vector<ElementId> baseline_slots_;
    Element newcomer_;
    std::vector<std::map<std::size_t, Update>> updates_;  ///< by slot, then by row
    std::map<std::size_t, Pins> pins_;                    ///< by row
    std::vector<Planes> rows_;
    std::vector<std::vector<std::size_t>> observers_;  ///< by row
    LaneProgram program_;
    Circuit circuit_{program_};
};

}  // namespace

std::optional<std::string> LaneKernel::obstacle(const ModelFamily& family,
                                                const Experiment& experiment) {
    const auto& model = family.baseline;
    if (experiment.protocol.scheme != Scheme::ra) return "the scheme is not ra";

    std::vector<std::size_t> denominators{static_cast<std::size_t>(family.defaults.levels - 1)};
    for (const auto& element : model.elements) {
        if (const auto* feature = unsupported_feature(element)) {
            return fmt::format("{} has {}", element.variable, feature);
        }
        denominators.push_back(element.top());
        append(denominators, constant_denominators(element));
    }
    if (std::ranges::max(denominators) >= finest_grid ||
        value_grid(denominators).size() > finest_grid) {
        return fmt::format("its levels and constants make more than {} different values",
                           finest_grid);
    }
    const auto outside_baseline = [&](std::size_t id) { return id >= model.size(); };
    if (std::ranges::any_of(experiment.watched(), outside_baseline)) {
        return "a property names an element that the model lacks";
    }
    for (const auto& comparison : experiment.observations()) {
        if (!truth_table_of(comparison, model)) {
            return "a formula compares the step, or many elements at once";
        }
    }
    return std::nullopt;
}

LaneProgram compile_lanes(const ModelFamily& family, std::span<const Variant> members,
                          const Experiment& experiment, const std::vector<std::size_t>& settling) {
    assert(!members.empty() && members.size() <= lane_count);
    return LaneCompiler(family, experiment, settling).compile(members);
}

}  // namespace tutti
