#include "tutti/engine/checker.hpp"

#include <algorithm>
#include <limits>
#include <map>

#include "engine/batch.hpp"
#include "tutti/core/error.hpp"
#include "tutti/engine/lane_kernel.hpp"
#include "tutti/engine/schedule.hpp"
#include "tutti/parallel/ordered_map.hpp"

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
    for (std::size_t i = 0; i < candidates.size(); ++i) {
        by_slots[baseline_slots + newly_updatable(family, candidates[i].edges).size()].push_back(i);
    }
    std::vector<Group> groups;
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

}  // namespace

struct Checker::Map : OrderedMap<JudgeBatch> {
    using OrderedMap::OrderedMap;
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

Verdicts Checker::judge(std::span<const Variant> candidates, RunRange runs,
                        const std::vector<bool>& wanted) {
    const auto& family = study().family;
    std::map<Condition, std::vector<std::size_t>> conditions;
    for (std::size_t i = 0; i < study().properties.size(); ++i) {
        const auto& condition = study().properties[i].condition;
        if ((wanted.empty() || wanted[i]) && !conditions.contains(condition)) {
            conditions[condition] = properties_of(study(), condition);
        }
    }

    const auto packed = pack_lanes(family, candidates);
    const auto singles = mapped(indices(candidates.size()), [](std::size_t i) { return Group{i}; });
    std::map<const Group*, Shared<std::vector<Variant>>> members_of;
    std::vector<Batch> batches;
    std::vector<const Group*> batch_groups;
    for (const auto& entry : conditions) {
        const auto& condition = entry.first;
        const bool on_lanes = LaneKernel::supports(family, experiment_for(study(), condition));
        const auto& groups = on_lanes ? packed : singles;
        for (const auto& group : groups) {
            auto& members = members_of[&group];
            if (members->empty()) {
                *members.value = mapped(group, [&](std::size_t i) { return candidates[i]; });
            }
            const auto share =
                runs_per_batch(runs.count, groups.size() * conditions.size(), workers_.capacity());
            for (std::size_t done = 0; done < runs.count; done += share) {
                batches.push_back(
                    {members, condition, {runs.first + done, std::min(share, runs.count - done)}});
                batch_groups.push_back(&group);
            }
        }
    }
    const auto results = (*map_)(batches);
    trajectories_ += candidates.size() * conditions.size() * runs.count;

    Verdicts verdicts(candidates.size(), study().properties.size(), runs.count);
    for (std::size_t batch = 0; batch < batches.size(); ++batch) {
        const auto& group = *batch_groups[batch];
        const auto& properties = conditions[batches[batch].condition];
        const auto first_word = (batches[batch].runs.first - runs.first) / Verdicts::word_bits;
        for (std::size_t lane = 0; lane < group.size(); ++lane) {
            for (std::size_t i = 0; i < properties.size(); ++i) {
                std::ranges::copy(results[batch].words(lane, i),
                                  &verdicts.words(group[lane], properties[i])[first_word]);
            }
        }
    }
    return verdicts;
}

}  // namespace tutti
