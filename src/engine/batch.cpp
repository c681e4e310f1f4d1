#include "engine/batch.hpp"

#include <algorithm>
#include <array>

#include "tutti/engine/lane_kernel.hpp"
#include "tutti/engine/scalar_kernel.hpp"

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

void judge_on_lanes(LaneKernel kernel, const Batch& batch, std::size_t properties,
                    Verdicts& verdicts) {
    for (std::size_t first = 0; first < batch.runs.count; first += word_bits) {
        std::vector<Block> blocks(properties);
        for (std::size_t run = 0; run < std::min(word_bits, batch.runs.count - first); ++run) {
            const auto& outcome = kernel.run(batch.runs.first + first + run);
            for (std::size_t i = 0; i < properties; ++i) blocks[i][run] = outcome.verdicts[i];
        }
        for (std::size_t i = 0; i < properties; ++i) {
            transpose(blocks[i]);
            for (std::size_t lane = 0; lane < batch.candidates->size(); ++lane) {
                verdicts.words(lane, i)[first / word_bits] =
                    blocks[i][lane % word_bits].words[lane / word_bits];
            }
        }
    }
}

void judge_alone(ScalarKernel kernel, RunRange runs, Verdicts& verdicts) {
    for (std::size_t run = 0; run < runs.count; ++run) {
        const auto& outcome = kernel.run(runs.first + run);
        for (std::size_t i = 0; i < outcome.verdicts.size(); ++i) {
            verdicts.words(0, i)[run / word_bits] |= Verdicts::Word{outcome.verdicts[i] & 1U}
                                                     << run % word_bits;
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

}  // namespace

std::vector<std::size_t> properties_of(const Study& study, const Condition& condition) {
    auto places = indices(study.properties.size());
    std::erase_if(places,
                  [&](std::size_t i) { return study.properties[i].condition != condition; });
    return places;
}

Experiment experiment_for(const Study& study, const Condition& condition) {
    return {{study.seed, condition, study.scheme},
            mapped(properties_of(study, condition),
                   [&](std::size_t i) { return study.properties[i].formula; })};
}

Verdicts JudgeBatch::operator()(const Batch& batch) const {
    auto experiment = experiment_for(study, batch.condition);
    const auto properties = experiment.formulas.size();
    Verdicts verdicts(batch.candidates->size(), properties, batch.runs.count);
    if (batch.candidates->size() > 1) {
        judge_on_lanes({study.family, *batch.candidates, experiment}, batch, properties, verdicts);
        return verdicts;
    }
    const auto& [edges, pins] = batch.candidates->front();
    auto member = extend_model(study.family, edges);
    append(experiment.protocol.condition.settings, pins);
    for (auto& formula : experiment.formulas) formula = in_rows_of(member, std::move(formula));
    judge_alone({std::move(member), experiment}, batch.runs, verdicts);
    return verdicts;
}

}  // namespace tutti
