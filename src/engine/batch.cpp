#include "engine/batch.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "engine/lane_kernel.hpp"
#include "engine/scalar_kernel.hpp"
#include "engine/scalar_settling.hpp"

namespace tutti {
namespace {

constexpr std::size_t word_bits = Verdicts::word_bits;

/// One property's verdicts in 64 runs.
using Block = std::array<LaneMask, word_bits>;

/// Transposes each of the block's 64 × 64 squares of bits, by swapping ever smaller quarters.
/// Afterwards word w of entry i holds the runs of lane 64 w + i.
void transpose(Block& block) {
    std::uint64_t low_halves = 0xFFFFFFFF;
    for (std::size_t width = word_bits / 2; width > 0;
         width /= 2, low_halves ^= low_halves << width) {
        for (std::size_t i = 0; i < word_bits; i = (i + width + 1) & ~width) {
            auto& upper = block[i].words;
            auto& lower = block[i + width].words;
            for (std::size_t word = 0; word < upper.size(); ++word) {
                const auto swapped = (upper[word] >> width ^ lower[word]) & low_halves;
                upper[word] ^= swapped << width;
                lower[word] ^= swapped;
            }
        }
    }
}

template <class Lanes>
const Lanes& part_of(const SettlingVerdict<Lanes>& verdict, Finding finding) {
    if (finding == Finding::holds) return verdict.holds;
    return finding == Finding::oscillates ? verdict.oscillates : verdict.unsettled;
}

/// A formula's verdict has no other finding.
template <class Lanes>
const Lanes& part_of(const Lanes& verdict, Finding /*finding*/) {
    return verdict;
}

/// `run` gives one run's verdicts, by property.
void record_lanes(const auto& run, const Batch& batch, Verdicts& verdicts) {
    const auto findings = verdicts.findings();
    for (std::size_t first = 0; first < batch.runs.count; first += word_bits) {
        std::vector<Block> blocks(batch.properties.size() * findings.size());
        for (std::size_t i = 0; i < std::min(word_bits, batch.runs.count - first); ++i) {
            auto block = blocks.begin();
            for (const auto& verdict : run(batch.runs.first + first + i)) {
                for (const auto finding : findings) (*block++)[i] = part_of(verdict, finding);
            }
        }
        for (std::size_t i = 0; i < blocks.size(); ++i) {
            transpose(blocks[i]);
            const auto property = i / findings.size();
            const auto finding = findings[i % findings.size()];
            for (std::size_t lane = 0; lane < batch.candidates->size(); ++lane) {
                verdicts.words(lane, property, finding)[first / word_bits] =
                    blocks[i][lane % word_bits].words[lane / word_bits];
            }
        }
    }
}

/// `run` gives one run's verdicts on the `judged` properties of the batch.
void record_alone(const auto& run, RunRange runs, std::size_t candidate,
                  const std::vector<std::size_t>& judged, Verdicts& verdicts) {
    for (std::size_t i = 0; i < runs.count; ++i) {
        auto property = judged.begin();
        for (const auto& verdict : run(runs.first + i)) {
            for (const auto finding : verdicts.findings()) {
                verdicts.words(candidate, *property, finding)[i / word_bits] |=
                    Verdicts::Word{part_of(verdict, finding) ? 1U : 0U} << i % word_bits;
            }
            ++property;
        }
    }
}

/// A formula that names an element which the member lacks cannot be evaluated, and never holds.
Formula in_rows_of(const ExtendedModel& member, Formula formula) {
    for (auto& comparison : formula.comparisons) {
        for (auto& variable : comparison.variables) {
            const auto row = member.row_of(ElementId(variable));
            if (!row) return {{Formula::Constant{false}}, {}};
            variable = *row;
        }
    }
    return formula;
}

SettlingExperiment settling_for(const Study& study, const Batch& batch, const Variant& member) {
    const Protocol protocol{study.seed, study.properties[batch.properties.front()].condition,
                            study.scheme};
    return {protocol,
            mapped(batch.properties,
                   [&](std::size_t i) { return study.properties[i].settled.value(); }),
            {study.family.baseline, newly_updatable(study.family, member.edges).size(), protocol,
             batch.scrutiny}};
}

/// Returns false if the batch turns out too large for the lanes.
bool judge_on_lanes(const Study& study, const Batch& batch, Verdicts& verdicts) {
    const auto& members = *batch.candidates;
    if (study.properties[batch.properties.front()].settled) {
        LaneKernel kernel(study.family, members, settling_for(study, batch, members.front()));
        if (!kernel.fits()) return false;
        record_lanes(
            [&](std::uint64_t run) -> auto& { return kernel.settle(run); }, batch, verdicts);
    } else {
        LaneKernel kernel(study.family, members, experiment_for(study, batch.properties));
        if (!kernel.fits()) return false;
        record_lanes(
            [&](std::uint64_t run) -> auto& { return kernel.run(run).verdicts; }, batch, verdicts);
    }
    return true;
}

void judge_formulas(const Study& study, const Batch& batch, std::size_t candidate,
                    Verdicts& verdicts) {
    const auto& [edges, pins] = (*batch.candidates)[candidate];
    auto member = extend_model(study.family, edges);
    auto experiment = experiment_for(study, batch.properties);
    append(experiment.protocol.condition.settings, pins);
    for (auto& formula : experiment.formulas) formula = in_rows_of(member, std::move(formula));
    ScalarKernel kernel(std::move(member), experiment);
    record_alone(
        [&](std::uint64_t run) -> auto& { return kernel.run(run).verdicts; }, batch.runs, candidate,
        indices(batch.properties.size()), verdicts);
}

void judge_settled_levels(const Study& study, const Batch& batch, std::size_t candidate,
                          Verdicts& verdicts) {
    const auto& variant = (*batch.candidates)[candidate];
    auto member = extend_model(study.family, variant.edges);
    auto experiment = settling_for(study, batch, variant);
    append(experiment.protocol.condition.settings, variant.pins);
    // An element that the member lacks settles at no level.
    std::vector<std::size_t> judged;
    const auto levels = std::exchange(experiment.levels, {});
    for (std::size_t i = 0; i < levels.size(); ++i) {
        if (const auto row = member.row_of(levels[i].element)) {
            experiment.levels.push_back({*row, levels[i].level});
            judged.push_back(i);
        }
    }
    ScalarSettling kernel(std::move(member), experiment, batch.scrutiny);
    record_alone(
        [&](std::uint64_t run) -> auto& { return kernel.run(run); }, batch.runs, candidate, judged,
        verdicts);
}

}  // namespace

Trial trial_of(const Property& property) {
    return {property.condition, property.settled.has_value()};
}

Experiment experiment_for(const Study& study, const std::vector<std::size_t>& properties) {
    return {{study.seed, study.properties[properties.front()].condition, study.scheme},
            mapped(properties, [&](std::size_t i) { return study.properties[i].formula; })};
}

Verdicts JudgeBatch::operator()(const Batch& batch) const {
    const bool settles = study.properties[batch.properties.front()].settled.has_value();
    const auto candidates = batch.candidates->size();
    Verdicts verdicts(candidates, batch.properties.size(), batch.runs.count,
                      findings_for(settles, batch.scrutiny));
    if (candidates > 1 && judge_on_lanes(study, batch, verdicts)) return verdicts;
    for (std::size_t candidate = 0; candidate < candidates; ++candidate) {
        (settles ? judge_settled_levels : judge_formulas)(study, batch, candidate, verdicts);
    }
    return verdicts;
}

}  // namespace tutti
