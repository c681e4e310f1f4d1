#include <Random123/philox.h>
#include <fmt/core.h>
#include <hwy/targets.h>

#include "base/core/collections.hpp"
#include "engine/lane_kernel.hpp"
#include "engine/scalar_kernel.hpp"
#include "support/expect.hpp"
#include "support/generator.hpp"
#include "support/plain.hpp"

namespace tutti::testing {
namespace {

void on_every_instruction_set(const auto& test) {
    for (auto left = hwy::SupportedTargets(); left != 0; left &= left - 1) {
        const auto target = left & -left;
        SCOPED_TRACE(hwy::TargetName(target));
        hwy::SetSupportedTargetsForTest(target);
        test();
    }
    hwy::SetSupportedTargetsForTest(0);
}

/// Its signals spell out every element's level in every row.
Experiment watching_everything(const Model& model, Row steps) {
    Experiment experiment{{11}, {}};
    for (const auto& element : model.elements) {
        for (int level = 1; level < element.levels; ++level) {
            const auto text = fmt::format("G[{}]({}>={})", steps, element.variable, level);
            experiment.formulas.push_back(property_from(text, model).formula);
        }
    }
    return experiment;
}

template <class Lanes>
States states_in(const Outcome<Lanes>& outcome, const Model& model, Row steps, auto holds) {
    States states(steps + 1, std::vector<Level>(model.size()));
    auto signal = outcome.signals.begin();
    for (std::size_t id = 0; id < model.size(); ++id) {
        for (int level = 1; level < model.elements[id].levels; ++level, ++signal) {
            for (std::size_t piece = 0; piece < signal->size(); ++piece) {
                if (!holds(signal->value(piece))) continue;
                const Row end = std::min(signal->end(piece), steps + 1);
                for (Row row = signal->start(piece); row < end; ++row) ++states[row][id];
            }
        }
    }
    return states;
}

/// Random members that all have as many slots as the first.
std::vector<Variant> batch_of(Generator& generate, const ModelFamily& family, std::size_t size) {
    std::vector<Variant> members{{generate.extension(family, generate.below(5))}};
    const auto slots = newly_updatable(family, members.front().edges).size();
    while (members.size() < size) {
        Variant member{generate.extension(family, generate.below(7))};
        if (generate.chance(0.3)) {
            const ElementId id(generate.below(static_cast<int>(family.baseline.size())));
            member.pins.push_back({id, static_cast<Level>(generate.below(family[id].levels))});
        }
        if (newly_updatable(family, member.edges).size() == slots) members.push_back(member);
    }
    return members;
}

Experiment with_pins(Experiment experiment, const Variant& member) {
    experiment.protocol.condition.settings = member.pins;
    return experiment;
}

void expect_same_trajectories(const ModelFamily& family, const std::vector<Variant>& members,
                              Row steps, std::size_t every = 1) {
    const auto& baseline = family.baseline;
    const auto experiment = watching_everything(baseline, steps);
    LaneKernel lanes(family, members, experiment);
    lanes.run(2);  // nothing may carry over
    const auto& together = lanes.run(3);
    for (std::size_t lane = 0; lane < members.size(); lane += every) {
        const auto member = extend_model(family, members[lane].edges);
        const auto own = with_pins(experiment, members[lane]);
        auto expected = simulate_plainly(member, own.protocol, 3, steps);
        for (auto& state : expected) state.resize(baseline.size());

        ScalarKernel scalar(member, own);
        scalar.run(2);
        ASSERT_EQ(states_in(scalar.run(3), baseline, steps, [](Truth value) { return value != 0; }),
                  expected);
        ASSERT_EQ(states_in(together, baseline, steps,
                            [&](const LaneMask& mask) { return mask.test(lane); }),
                  expected)
            << "lane " << lane;
    }
}

TEST(Schedule, IsPhiloxAtEveryVectorWidth) {
    on_every_instruction_set([] {
        const RunKey key{0x0123456789abcdef, 5, 0xfedcba9876543210};
        constexpr std::uint64_t slots = 1076;
        Schedule schedule(key, slots);
        for (Row step = 3; step < 1000;) {
            for (const auto slot : schedule.after(step, 1000)) {
                const auto words = r123::Philox4x32()({{step / 4, 5, 0x76543210, 0xfedcba98}},
                                                      {{0x89abcdef, 0x01234567}});
                ASSERT_EQ(slot, words[step % 4] * slots >> 32U) << "step " << step;
                ++step;
            }
        }
    });
}

TEST(Kernels, FollowThePlainTrajectoryOfRandomModels) {
    for (std::uint32_t seed = 0; seed < 150; ++seed) {
        SCOPED_TRACE(seed);
        Generator generate(seed);
        const auto family = generate.family(2 + generate.below(8), 2 + generate.below(4));
        expect_same_trajectories(family, batch_of(generate, family, 12), 300);
    }
}

TEST(Kernels, AgreeInAFullBatchAtEveryVectorWidth) {
    on_every_instruction_set([] {
        Generator generate(7);
        const auto family = generate.family(12, 3);
        expect_same_trajectories(family, batch_of(generate, family, lane_count), 300, 7);
    });
}

/// Toggles take the two regulators and the target through every combination of levels. The target
/// is the only updatable element, so it is drawn in each.
void expect_every_move(int p_levels, int n_levels, int x_levels, const std::string& response) {
    std::array<std::string, 3> starts{"0", "0", "0"};
    const int combinations = p_levels * n_levels * x_levels;
    for (int i = 0; i < combinations; ++i) {
        starts[0] += fmt::format(",{}[{}]", i % p_levels, 2 * i + 1);
        starts[1] += fmt::format(",{}[{}]", i / p_levels % n_levels, 2 * i + 1);
        starts[2] += fmt::format(",{}[{}]", i / p_levels / n_levels, 2 * i + 1);
    }
    const ModelFamily family{
        model_from(fmt::format("P;;;{};{}\nN;;;{};{}\nX;;;{};{};{}", p_levels, starts[0], n_levels,
                               starts[1], x_levels, starts[2], response))};
    const Edge up{ElementId(2), Sign::positive, ElementId(0)};
    const Edge down{ElementId(2), Sign::negative, ElementId(1)};
    expect_same_trajectories(family, {{{up}}, {{down}}, {{up, down}}}, 2 * combinations);
}

TEST(Kernels, MakeEveryMoveForMixedLevelCountsUpToFive) {
    for (const auto* response :
         {";;", "0;;", "0.5;none;none", "2;;increase,0", "1;none;", "0;;none"}) {
        for (int counts = 0; counts < 4 * 4 * 4; ++counts) {
            SCOPED_TRACE(fmt::format("{} {}", response, counts));
            expect_every_move(2 + counts % 4, 2 + counts / 4 % 4, 2 + counts / 16, response);
        }
    }
}

TEST(Kernels, JudgeRandomFormulasAsTheDefinitionsDo) {
    std::array<int, 2> verdicts{};
    for (std::uint32_t seed = 0; seed < 100; ++seed) {
        SCOPED_TRACE(seed);
        Generator generate(seed);
        const auto family = generate.family(6, 3);
        const auto members = batch_of(generate, family, 8);
        Experiment experiment{{seed}, {}};
        for (int i = 0; i < 4; ++i) {
            experiment.formulas.push_back(
                property_from(generate.formula(6, 3, 25), family.baseline).formula);
        }
        LaneKernel lanes(family, members, experiment);
        const auto& together = lanes.run(0);
        for (std::size_t lane = 0; lane < members.size(); ++lane) {
            const auto member = extend_model(family, members[lane].edges);
            const auto own = with_pins(experiment, members[lane]);
            const auto states = simulate_plainly(member, own.protocol, 0, experiment.steps());
            const auto alone = ScalarKernel(member, own).run(0).verdicts;
            for (std::size_t i = 0; i < alone.size(); ++i) {
                const bool expected = holds_plainly(experiment.formulas[i], states);
                ASSERT_EQ(alone[i] != 0, expected);
                ASSERT_EQ(together.verdicts[i].test(lane), expected);
                ++verdicts.at(expected ? 1 : 0);
            }
        }
    }
    EXPECT_GT(std::ranges::min(verdicts), 1300) << "both verdicts must be common";
}

TEST(Kernels, RunRulesTooWideForATable) {
    std::string rows = "X;v0";
    for (int i = 1; i < 20; ++i) rows += fmt::format(",(v{},!v{})", i, i - 1);
    rows += ";v3;3;0\n";
    for (int i = 0; i < 20; ++i) rows += fmt::format("v{};;v{};2;{}\n", i, (i + 1) % 19, i % 2);
    expect_same_trajectories({model_from(rows)}, {{}}, 2000);
}

}  // namespace
}  // namespace tutti::testing
