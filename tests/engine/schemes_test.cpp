#include <cmath>

#include "base/core/collections.hpp"
#include "model/dynamics.hpp"
#include "support/expect.hpp"
#include "support/generator.hpp"
#include "support/runs.hpp"

namespace tutti::testing {
namespace {

using State = std::vector<Level>;
using Distribution = std::map<State, double>;
using Group = std::vector<ElementId>;

/// The Markov chain of a model without memory, written from the schemes' definitions.
class Chain {
public:
    Chain(const Model& model, Scheme scheme)
        : model_(model), scheme_(scheme), all_(updatable_elements(model)) {}

    Distribution after(Row steps) const {
        Distribution now{{State{}, 1}};
        for (const auto& element : model_.elements) {
            const auto& start = element.starts[0];
            const bool random = start.kind == Start::Kind::random;
            now = branch(now, random ? element.levels : 1, [&](State& state, int choice) {
                state.push_back(random ? choice : start.level);
                return random ? 1.0 / element.levels : 1.0;
            });
        }
        for (Row step = 0; step < steps; ++step) now = next(now);
        return now;
    }

private:
    /// `choose(state, i)` makes the i-th choice and returns its probability.
    static Distribution branch(const Distribution& now, std::size_t choices, const auto& choose) {
        Distribution next;
        for (const auto& [state, probability] : now) {
            for (std::size_t choice = 0; choice < choices; ++choice) {
                auto changed = state;
                const double weight = choose(changed, choice);
                next[changed] += probability * weight;
            }
        }
        return next;
    }

    void update(State& state, const Group& group) const {
        const auto old = state;
        for (const auto id : group) state[id] = next_level(model_, id, old);
    }

    Group group_of(ElementId id) const {
        auto group = all_;
        const auto& name = model_[id].turn.group;
        std::erase_if(group, [&](ElementId other) {
            return other != id && (name.empty() || model_[other].turn.group != name);
        });
        return group;
    }

    double draw_one(State& state, ElementId id, bool happens) const {
        double rates = 0;
        for (const auto other : all_) rates += model_[other].turn.rate;
        const double chance = scheme_ == Scheme::ra ? 1 : model_[id].turn.probability;
        if (happens) update(state, group_of(id));
        return model_[id].turn.rate / rates * (happens ? chance : 1 - chance);
    }

    double toss_coins(State& state, std::size_t coins) const {
        double weight = 1;
        Group chosen;
        for (std::size_t i = 0; i < all_.size(); ++i) {
            const auto group = group_of(all_[i]);
            const double chance = group.front() == all_[i] ? model_[all_[i]].turn.probability : 0;
            const bool heads = (coins >> i & 1U) != 0;
            weight *= heads ? chance : 1 - chance;
            if (heads) append(chosen, group);
        }
        update(state, chosen);
        return weight;
    }

    Distribution next(const Distribution& now) const {
        if (scheme_ == Scheme::ra || scheme_ == Scheme::ra_multi) {
            return branch(now, 2 * all_.size(), [&](State& state, std::size_t i) {
                return draw_one(state, all_[i / 2], i % 2 == 0);
            });
        }
        if (scheme_ == Scheme::sync_multi) {
            return branch(now, 1U << all_.size(), [&](State& state, std::size_t coins) {
                return toss_coins(state, coins);
            });
        }
        std::vector<Group> orders;
        auto order = all_;
        do {
            if (std::ranges::is_sorted(order, std::greater{},
                                       [&](ElementId id) { return model_[id].turn.rank; })) {
                orders.push_back(order);
            }
        } while (std::next_permutation(order.begin(), order.end()));
        return branch(now, orders.size(), [&](State& state, std::size_t i) {
            if (scheme_ == Scheme::sync) update(state, all_);
            for (const auto id : scheme_ == Scheme::round ? orders[i] : Group{}) {
                update(state, {id});
            }
            return 1.0 / static_cast<double>(orders.size());
        });
    }

    const Model& model_;
    Scheme scheme_;
    Group all_;
};

Model tiny_model(std::uint32_t seed) {
    Generator generate(seed);
    auto model = seed % 3 == 0 ? generate.target_model(4, 3) : generate.model(4, 3);
    for (auto& element : model.elements) {
        element.starts[0].toggles.clear();
        if (seed % 2 == 0) continue;
        element.turn = {generate.one_of({"", "", "g"}), generate.one_of({1U, 1U, 3U}),
                        generate.below(2), generate.one_of({0.5, 0.2})};
    }
    return model;
}

TEST(Schemes, EndStatesMatchTheExactMarkovChain) {
    constexpr std::uint64_t runs = 20'000;
    for (const auto scheme :
         {Scheme::ra, Scheme::ra_multi, Scheme::sync, Scheme::sync_multi, Scheme::round}) {
        for (std::uint32_t seed = 0; seed < 12; ++seed) {
            const auto model = tiny_model(seed);
            if (updatable_elements(model).empty()) continue;
            Distribution sampled;
            for (const auto& state :
                 course_of(model, {.seed = seed, .scheme = scheme}, 4, runs).end_states) {
                sampled[state.levels] = static_cast<double>(state.runs) / runs;
            }
            for (const auto& [state, p] : Chain(model, scheme).after(4)) {
                ASSERT_NEAR(sampled[state], p,
                            4.5 * std::sqrt(std::abs(p * (1 - p)) / runs) + 1.0 / runs)
                    << scheme_names.at(static_cast<std::size_t>(scheme)) << " seed " << seed;
            }
        }
    }
}

TEST(Schemes, EveryRunStartsWithFreshDelays) {
    const auto model =
        model_from("A;;;2;1\nX;A;;2;0;;;;3\nY;2~X;;3;0;0;;;;0;g\n", "Delay;Delta;Update Group");
    const auto course = course_of(model, {.scheme = Scheme::sync}, 8, 50);
    EXPECT_EQ(digits_of(course, 1), "000011111");
    EXPECT_EQ(digits_of(course, 2), "000000122");
    EXPECT_EQ(course.end_states.size(), 1);
}

TEST(Schemes, NormalDelaysSpreadAboutTheNominalOne) {
    // X moves at its first evaluation if the drawn delay, 1 + 2 z rounded, is 0 or less: z < -1/4.
    const auto model = model_from("A;;;2;1\nX;A;;2;0;;;;1\n", "Delay");
    EXPECT_NEAR(course_of(model, {.scheme = Scheme::rand_sync_gauss}, 1, 40'000).mean(1, 1).mean,
                0.4013, 0.01);
}

TEST(Schemes, APinnedElementIsStillDrawn) {
    const auto model =
        model_from("A;;;2;1\nX;A;;2;0\nK;A;;2;x\nON;;A;3;0;;;;1\nP;A;;2;0,1[1]\n", "Const ON");
    const auto course = course_of(model, {.condition = {0, {{ElementId(4), 0}}}}, 3, 40'000);
    EXPECT_NEAR(course.mean(3, 1).mean, 1 - std::pow(0.75, 3), 0.01);
    EXPECT_EQ(digits_of(course, 2) + digits_of(course, 3) + digits_of(course, 4), "000022220000");
    EXPECT_TRUE(course.end_states.at(0).fixed_point);
    EXPECT_FALSE(course.end_states.at(1).fixed_point);
}

}  // namespace
}  // namespace tutti::testing
