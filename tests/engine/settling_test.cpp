#include <fmt/core.h>

#include <cmath>
#include <map>
#include <nlohmann/json.hpp>

#include "model/dynamics.hpp"
#include "support/expect.hpp"
#include "support/fault.hpp"
#include "support/generator.hpp"
#include "support/runs.hpp"
#include "tutti/digraph.hpp"

namespace tutti::testing {
namespace {

using State = std::vector<Level>;

std::vector<Property> every_level_of(const Model& model) {
    const NameIndex names(variables_of(model));
    std::vector<Property> properties;
    for (std::size_t id = 0; id < model.size(); ++id) {
        for (int level = 0; level < model.elements[id].levels; ++level) {
            properties.push_back(
                settling_property(model, names, {ElementId(id), static_cast<Level>(level)}));
        }
    }
    return properties;
}

Measurement settling_of(const Model& model, const std::string& element, Level level,
                        Scheme scheme = Scheme::ra) {
    const auto property = settling_property(model, NameIndex(variables_of(model)),
                                            {find_element(model, element), level});
    Workers workers;
    Checker checker(workers, {{model}, {property}, 1, scheme});
    return measure(checker, std::vector<Variant>(1), {200}).front().front();
}

/// The asynchronous Markov chain from a model's one start state.
class Chain {
public:
    explicit Chain(const Model& model) {
        number_of(mapped(model.elements, [](const Element& one) { return one.starts[0].level; }));
        const auto updatable = updatable_elements(model);
        for (std::size_t from = 0; from < states_.size(); ++from) {
            for (const auto id : updatable) {
                auto next = states_[from];
                next[id] = next_level(model, id, next);
                arcs_.push_back({from, number_of(next)});
            }
        }
        shares_.assign(states_.size(), 0);
        shares_[0] = 1;
        for (int step = 0; step < 1500 && !updatable.empty(); ++step) {
            std::vector<double> next(states_.size());
            for (const auto& [from, to] : arcs_) {
                next[to] += shares_[from] / static_cast<double>(updatable.size());
            }
            shares_ = next;
        }
    }

    /// The probability of reaching a state from which the element never has another level.
    double probability_of(SettledLevel wanted) const {
        auto others = indices(states_.size());
        std::erase_if(others,
                      [&](std::size_t i) { return states_[i][wanted.element] == wanted.level; });
        const auto may_leave = Digraph(states_.size(), arcs_).leading_to(others);
        double sum = 0;
        for (std::size_t i = 0; i < states_.size(); ++i) sum += may_leave[i] ? 0 : shares_[i];
        return sum;
    }

private:
    std::size_t number_of(const State& state) {
        const auto [entry, is_new] = numbers_.try_emplace(state, states_.size());
        if (is_new) states_.push_back(state);
        return entry->second;
    }

    std::map<State, std::size_t> numbers_;
    std::vector<State> states_;
    std::vector<Arc> arcs_;
    std::vector<double> shares_;
};

TEST(Settling, HasTheProbabilitiesOfTheExactChainOnRandomModels) {
    constexpr std::uint64_t runs = 500;
    int uncertain = 0;
    int oscillating = 0;
    for (std::uint32_t seed = 0; seed < 200; ++seed) {
        SCOPED_TRACE(seed);
        Generator generate(seed);
        auto model = generate.family(3 + generate.below(3), 2 + generate.below(2)).baseline;
        for (auto& element : model.elements) element.starts = {{element.starts[0].level}};
        const Chain chain(model);
        const auto properties = every_level_of(model);
        const auto found = measured(model, properties, {runs});
        for (std::size_t i = 0; i < properties.size(); ++i) {
            const double exact = std::min(chain.probability_of(*properties[i].settled), 1.0);
            ASSERT_NEAR(found[i].probability, exact,
                        4.5 * std::sqrt(exact * (1 - exact) / runs) + 1e-4)
                << properties[i].text;
            ASSERT_EQ(found[i].open.undecided, 0);
            uncertain += exact > 0.05 && exact < 0.95 ? 1 : 0;
            oscillating += found[i].open.oscillating > 0 ? 1 : 0;
        }
    }
    EXPECT_GT(uncertain, 50);
    EXPECT_GT(oscillating, 140);
}

TEST(Settling, IsTheSameOnBothKernelsInEveryRun) {
    std::uint64_t unsettled = 0;
    for (std::uint32_t seed = 0; seed < 120; ++seed) {
        SCOPED_TRACE(seed);
        Generator generate(seed);
        const auto family = generate.family(3 + generate.below(9), 2 + generate.below(3));
        auto properties = every_level_of(family.baseline);
        std::erase_if(properties, [&](const Property& one) { return one.settled->element > 1; });
        const auto candidates = mapped(indices(60), [&](auto) {
            Variant member{generate.extension(family, generate.below(3))};
            for (const ElementId id(generate.below(3)); generate.chance(0.3);) {
                member.pins.push_back(
                    {id, static_cast<Level>(generate.below(family[id].levels)),
                     generate.chance(0.8) ? Start::Kind::pinned : Start::Kind::given});
            }
            return member;
        });
        Workers workers;
        Checker checker(workers, {family, properties});
        const auto scrutiny = seed % 2 == 0 ? Scrutiny::search : Scrutiny::screen;
        const auto together = checker.judge(candidates, {5, 12}, scrutiny);
        for (std::size_t i = 0; i < candidates.size(); i += 2) {
            const auto alone =
                checker.judge(std::span(candidates).subspan(i, 1), {5, 12}, scrutiny);
            for (std::size_t property = 0; property < properties.size(); ++property) {
                for (const auto finding : all_findings) {
                    ASSERT_TRUE(std::ranges::equal(together.words(i, property, finding),
                                                   alone.words(0, property, finding)))
                        << "candidate " << i;
                }
                unsettled += alone.count(0, property, Finding::unsettled);
            }
        }
    }
    EXPECT_GT(unsettled, 9500);
}

TEST(Settling, IsBorneOutByTheRestOfTheRunWithSumsLagsTrendsAndDelays) {
    int proved = 0;
    for (std::uint32_t seed = 0; seed < 150; ++seed) {
        SCOPED_TRACE(seed);
        Generator generate(seed);
        std::string rows;
        for (int i = 0; i < 5; ++i) {
            rows += fmt::format("v{};{};{};3;{};;;;{}\n", i, generate.arithmetic_rule(5),
                                generate.chance(0.5) ? generate.arithmetic_rule(5) : "",
                                generate.below(3), generate.one_of({0, 0, 3, 150}));
        }
        const auto model = model_from(rows, ";Delay");
        const auto scheme = generate.one_of({Scheme::ra, Scheme::sync, Scheme::round});
        const auto properties = every_level_of(model);
        Workers workers;
        Checker checker(workers, {{model}, properties, seed, scheme});
        const auto verdicts = checker.judge(std::vector<Variant>(1), {0, 1}, Scrutiny::report);
        const auto course = simulate(workers, {model, {seed, {}, scheme}, 20'000, 997}, 1);
        for (std::size_t i = 0; i < properties.size(); ++i) {
            if (!verdicts.holds(0, i, 0)) continue;
            ++proved;
            const auto [element, level] = *properties[i].settled;
            ASSERT_THAT(digits_of(course, element),
                        ::testing::EndsWith(std::string(8, '0' + level)));
        }
    }
    EXPECT_GT(proved, 530);
}

/// Name0 is on from the start, and each later one follows the one before.
std::string chain(const std::string& name, int length) {
    auto rows = name + "0;;;2;1\n";
    for (int i = 1; i <= length; ++i) rows += fmt::format("{0}{1};{0}{2};;2;0\n", name, i, i - 1);
    return rows;
}

TEST(Settling, WaitsForTheEndOfARaceHoweverLong) {
    const auto model = model_from(chain("A", 300) + chain("B", 500) +
                                  "First;(A300,!Second);;2;0\nSecond;(B500,!First);;2;0\n");
    EXPECT_EQ(settling_of(model, "First", 1).probability, 1);
}

TEST(Settling, TellsAnOscillationFromASteadyLevelBelowIt) {
    // The two followers of the clock are never on together.
    const auto model =
        model_from("Clock;!Clock;;2;0\nOn;Clock;;2;0\nOff;!Clock;;2;0\nBoth;(On,Off);;2;0\n");
    EXPECT_EQ(settling_of(model, "Both", 0, Scheme::sync).probability, 1);
    const auto asynchronous = settling_of(model, "Both", 0);
    EXPECT_EQ(asynchronous.probability, 0);
    EXPECT_EQ(asynchronous.open.oscillating, 200);
}

TEST(Settling, WaitsForARareEventOrSaysThatItHasNotCome) {
    const auto latch_on = [](int clocks) {
        std::string rows;
        std::string all = "C0";
        for (int i = 0; i < clocks; ++i) {
            rows += fmt::format("C{0};!C{0};;2;0\n", i);
            all += fmt::format(",C{}", i);
        }
        return model_from(rows + "Latch;Latch,(" + all + ");;2;0\n");
    };
    EXPECT_EQ(settling_of(latch_on(8), "Latch", 1).probability, 1);
    const auto never_seen = settling_of(latch_on(30), "Latch", 0);
    EXPECT_EQ(never_seen.probability, 0);
    EXPECT_EQ(never_seen.open.undecided, 200);
    EXPECT_NEAR(never_seen.interval.high, 1, 1e-9);
}

TEST(Settling, OutlastsTogglesDelaysAndChains) {
    const FaultCase files("unsettled-check");
    for (const auto* model : {"toggle.csv --properties toggle", "chain.bnet --properties chain"}) {
        auto found = files.run(fmt::format("check --json --model {}-props.csv", model)).json();
        EXPECT_EQ(found["properties"][0]["probability"], 1) << model;
        EXPECT_EQ(found["properties"][1]["probability"], 0) << model;
    }
    auto found = files.run("check --json --model delay.csv --properties delay-props.csv").json();
    EXPECT_EQ(found["properties"][0]["probability"], 0);
    EXPECT_EQ(found["properties"][1]["probability"], 1);
}

TEST(Settling, LetsNoEdgeGainByHasteningOrDelayingASignal) {
    for (const auto& [name, error] : {std::pair{"search-buys-time", 1}, {"needless-edge", 0}}) {
        const FaultCase files(name);
        auto found = files
                         .run(
                             "extend --model model.bnet --events events.csv --properties props.csv "
                             "-o out --json")
                         .json();
        EXPECT_THAT(found["best"]["added"], IsEmpty());
        EXPECT_EQ(found["best"]["average_error"], error);
        EXPECT_EQ(files.run("check --model out/extended_model.bnet --properties props.csv --json")
                      .json()["average_error"],
                  error);
    }
}

}  // namespace
}  // namespace tutti::testing
