#include "engine/checker.hpp"

#include <algorithm>
#include <limits>
#include <map>

#include "base/parallel/ordered_map.hpp"
#include "engine/batch.hpp"
#include "engine/lane_kernel.hpp"
#include "engine/schedule.hpp"
#include "tutti/error.hpp"

namespace tutti {
namespace {

/// A run of the lane kernel costs about as much as this many runs of the scalar kernel.
constexpr std::size_t fewest_lanes = 8;

/// Places in the list of candidates.
using Group = std::vector<std::size_t>;

/// Only candidates with equally many updatable elements can share a schedule.
std::vector<Group> pack_lanes(const ModelFamily& family, std::span<const Variant> candidates) {
    const auto baseline_slots = updatable_elements(family.baseline).size();
    std::map<std::size_t, Group> by_slots;
    std::vector<Group> groups;
    for (std::size_t i = 0; i < candidates.size(); ++i) {
        const auto& [edges, pins] = candidates[i];
        const auto is_pin = [](const Setting& one) { return one.kind == Start::Kind::pinned; };
        if (std::ranges::all_of(pins, is_pin)) {
            by_slots[baseline_slots + newly_updatable(family, edges).size()].push_back(i);
        } else {
            groups.push_back({i});
        }
    }
    for (const auto& [slots, alike] : by_slots) {
        if (slots > std::numeric_limits<Slot>::max()) {
            throw InputError("a candidate has over 65,535 regulated elements; use fewer events");
        }
        for (auto rest = std::span(alike); !rest.empty();) {
            const auto size = rest.size() < fewest_lanes ? 1 : std::min(rest.size(), lane_count);
            append(groups.emplace_back(), rest.first(size));
            rest = rest.subspan(size);
        }
    }
    // The dearest go first, so that a round ends on small pieces.
    std::ranges::stable_sort(groups, std::greater{}, &Group::size);
    return groups;
}

/// Long enough to repay compiling a kernel, short enough to keep every thread busy to the end.
std::size_t runs_per_batch(std::size_t runs, std::size_t groups, std::size_t capacity) {
    constexpr std::size_t most_words = 64;
    const auto pieces = divide_up(12 * capacity, groups);
    return std::min(divide_up(runs, pieces * Verdicts::word_bits), most_words) *
           Verdicts::word_bits;
}

std::vector<TrialPlan> trials_of(const Study& study) {
    std::map<Trial, std::vector<std::size_t>> places;
    for (std::size_t i = 0; i < study.properties.size(); ++i) {
        places[trial_of(study.properties[i])].push_back(i);
    }
    return mapped(places, [&](const auto& entry) {
        return TrialPlan{entry.second, entry.first.settles,
                         LaneKernel::obstacle(study.family, experiment_for(study, entry.second))};
    });
}

/// Copies a batch's verdicts to their places among those of all candidates and properties.
void gather(const Verdicts& part, const Batch& batch, const Group& group, std::size_t first_word,
            Verdicts& all) {
    for (std::size_t lane = 0; lane < group.size(); ++lane) {
        for (std::size_t i = 0; i < batch.properties.size(); ++i) {
            for (const auto finding : part.findings()) {
                std::ranges::copy(
                    part.words(lane, i, finding),
                    &all.words(group[lane], batch.properties[i], finding)[first_word]);
            }
        }
    }
}

}  // namespace

RunCost cost_of_run(const Study& study, std::size_t candidates) {
    // A settled level takes about this many updates of each element.
    constexpr double settling_sweeps = 20;
    const auto slots = static_cast<double>(updatable_elements(study.family.baseline).size());
    RunCost cost;
    for (const auto& [properties, settles, obstacle] : trials_of(study)) {
        const double steps =
            settles ? settling_sweeps * slots : experiment_for(study, properties).steps();
        const bool on_lanes = !obstacle && candidates >= fewest_lanes;
        cost.core_seconds +=
            steps *
            (on_lanes ? lane_step_seconds * static_cast<double>(divide_up(candidates, lane_count))
                      : scalar_step_seconds * static_cast<double>(candidates));
        if (!cost.obstacle) cost.obstacle = obstacle;
    }
    return cost;
}

struct Checker::Map : OrderedMap<JudgeBatch> {
    using OrderedMap::OrderedMap;

    std::vector<TrialPlan> trials = trials_of(job().study);
};

JobKind Checker::job_kind() {
    return Map::kind();
}

Checker::Checker(Workers& workers, Study study)
    : workers_(workers), map_(std::make_unique<Map>(workers, JudgeBatch{std::move(study)})) {}

Checker::~Checker() = default;

const Study& Checker::study() const {
    return map_->job().study;
}

Verdicts Checker::judge(std::span<const Variant> candidates, RunRange runs, Scrutiny scrutiny,
                        const std::vector<bool>& wanted) {
    auto trials = map_->trials;
    std::erase_if(trials, [&](const TrialPlan& trial) {
        return !wanted.empty() &&
               std::ranges::none_of(trial.properties, [&](std::size_t i) { return wanted[i]; });
    });

    const auto packed = pack_lanes(study().family, candidates);
    const auto singles = mapped(indices(candidates.size()), [](std::size_t i) { return Group{i}; });
    std::map<const Group*, Shared<std::vector<Variant>>> members_of;
    std::vector<Batch> batches;
    std::vector<const Group*> batch_groups;
    for (const auto& [properties, settles, obstacle] : trials) {
        const auto& groups =
            obstacle || (settles && scrutiny == Scrutiny::report) ? singles : packed;
        for (const auto& group : groups) {
            auto& members = members_of[&group];
            if (members->empty()) {
                *members.value = mapped(group, [&](std::size_t i) { return candidates[i]; });
            }
            const auto share =
                runs_per_batch(runs.count, groups.size() * trials.size(), workers_.capacity());
            for (std::size_t done = 0; done < runs.count; done += share) {
                batches.push_back({members,
                                   properties,
                                   {runs.first + done, std::min(share, runs.count - done)},
                                   scrutiny});
                batch_groups.push_back(&group);
            }
        }
    }
    const auto results = (*map_)(batches);
    trajectories_ += candidates.size() * trials.size() * runs.count;

    Verdicts verdicts(candidates.size(), study().properties.size(), runs.count,
                      findings_for(std::ranges::any_of(trials, &TrialPlan::settles), scrutiny));
    for (std::size_t i = 0; i < batches.size(); ++i) {
        gather(results[i], batches[i], *batch_groups[i],
               (batches[i].runs.first - runs.first) / Verdicts::word_bits, verdicts);
    }
    return verdicts;
}

}  // namespace tutti
