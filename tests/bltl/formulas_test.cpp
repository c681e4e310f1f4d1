#include <fmt/core.h>

#include <set>

#include "base/core/collections.hpp"
#include "base/core/overloaded.hpp"
#include "bltl/io/trace_file.hpp"
#include "bltl/trace.hpp"
#include "support/expect.hpp"
#include "support/generator.hpp"
#include "support/plain.hpp"

namespace tutti::testing {
namespace {

/// On the file's first run.
std::string verdict_on(const InputFile& saved, const std::string& text) try {
    std::vector<std::optional<bool>> verdicts;
    read_traces(saved, [&](const std::vector<std::string>& variables, const Trace& trace) {
        verdicts.push_back(judge_trace(parse_property(text, NameIndex(variables)).formula, trace));
    });
    if (!verdicts.at(0)) return "undecided";
    return verdicts[0] == true ? "true" : "false";
} catch (const InputError&) {
    return "error";
}

TEST(Formulas, GiveEveryReferenceVerdict) {
    REQUIRE_REFERENCE_DATA();
    // The reference grammar lacks these spellings and operators, and so lists them as errors.
    const std::map<std::string, std::string> added{{"!(a==1)", "true"},
                                                   {"a!=1", "true"},
                                                   {"X[1](a==1)", "false"},
                                                   {"a==0 -> b==1", "true"},
                                                   {"F[1,3](a==1)", "true"}};
    const auto folder = reference("extension/expected/bltl");
    auto rows = records(folder / "verdicts.tsv");
    ASSERT_EQ(rows.size(), 687);
    for (auto& row : rows) {
        const auto expected =
            added.contains(row["formula"]) ? added.at(row["formula"]) : row["correct"];
        EXPECT_EQ(verdict_on(file_at(folder / row["trace"]), row["formula"]), expected)
            << row["formula"];
    }
}

TEST(Formulas, ReadIntervalsNextAndTheUsualSpellings) {
    const InputFile saved{"t", "# time a X\n0 0 1\n1 0 1\n2 1 0\n3 1 0\n4 0 0\n"};
    for (const auto& [formula, verdict] : std::vector<std::pair<std::string, std::string>>{
             {"G[2,3](a==1)", "true"},
             {"G[1,3](a==1)", "false"},
             {"G[2,4](a==1)", "false"},
             {"F[4,4](a==0)", "true"},
             {"F[4,5](a==1)", "undecided"},
             {"X X a==1", "true"},
             {"X!(a==1) && X==1 && X!=0", "true"},
             {"X[5](a==0)", "undecided"},
             {"(X==1)U[2,3](a==1)", "true"},
             {"(X==1)U[3,3](a==1)", "false"},
             {"false -> false -> false", "true"},
             {"G[4](a==1 => X==0) || false # note", "true"},
             {"0.1*3==0.3", "true"}}) {
        EXPECT_EQ(verdict_on(saved, formula), verdict) << formula;
    }
}

TEST(Traces, AreReadAsSpreadsheetsSaveThem) {
    for (const auto* text :
         {"run\tstep\ta\n0\t0\t0\n0\t1\t0.5\n1\t0\t1\n",
          "My runs\n\n\"a\";\"Step\";\"Run\"\r\n0;0;0\r\n0,5;1;0\r\n;;\r\n1;0;1\r\n",
          "# time a\n0 0\n1 0.5\n0 1\n"}) {
        std::vector<std::vector<std::vector<double>>> runs;
        read_traces({"t.csv", text}, [&](const std::vector<std::string>& names, const Trace& run) {
            EXPECT_THAT(names, ElementsAre("a"));
            runs.push_back(run.rows);
        });
        EXPECT_EQ(runs, (decltype(runs){{{0}, {0.5}}, {{1}}})) << text;
    }
}

TEST(Traces, MayHoldElementsNamedLikeTheirOwnColumns) {
    EXPECT_EQ(verdict_on({"t", "run\tstep\tRun\n0\t0\t1\n"}, "Run==1"), "true");
    EXPECT_EQ(verdict_on({"t", "Run #0\nTime|2| 1 1\nA|2| 0 0\n"}, "Time==1"), "true");
}

TEST(Formulas, NameTheirFaultsByPosition) {
    for (const auto& [text, complaint] : std::vector<std::pair<std::string, std::string>>{
             {"F[5](akt==1)",
              "position 6 of 'F[5](akt==1)': 'akt' is not in the model; did you mean 'AKT'?"},
             {"F[5](AKT=1)", "position 9 of 'F[5](AKT=1)': a single '='"},
             {"F(AKT==1)", "give a bound"},
             {"F[5](AKT==1", "pair the brackets"},
             {"G[9,3](AKT==1)", "smaller bound first"},
             {"F[1,000](AKT==1)", "thousands"},
             {"F[9999999]G[2](AKT==1)", "10,000,000 steps"},
             {"P>=90 [AKT==1]", "between 0 and 1"},
             {"", "expected an element's name"},
             {std::string(100'000, '~') + "true", "nested more than 200"},
             {std::string(100'000, '(') + "AKT", "nested more than 200"}}) {
        EXPECT_THAT(refusal_of([&text = text] { parse_property(text, NameIndex({"AKT"})); }),
                    HasSubstr(complaint));
    }
}

TEST(Formulas, TellAThresholdFromAnElementNamedP) {
    const NameIndex names({"P"});
    EXPECT_FALSE(parse_property("P>=1", names).threshold);
    const auto threshold = parse_property("P < 0.2 [F[3] P>=1]", names).threshold;
    ASSERT_TRUE(threshold);
    EXPECT_EQ(threshold->side, Threshold::Side::at_most);
    EXPECT_EQ(threshold->probability, 0.2);
}

std::string print(const Comparison& comparison) {
    std::vector<std::string> stack;
    for (const auto& [kind, number, variable] : comparison.tokens) {
        using Kind = Comparison::Token::Kind;
        if (kind == Kind::number) stack.push_back(fmt::format("{}", number));
        if (kind == Kind::variable) {
            stack.push_back(fmt::format("v{}", comparison.variables[variable]));
        }
        if (kind < Kind::add) continue;
        const auto right = stack.back();
        stack.pop_back();
        stack.back() =
            fmt::format("({} {} {})", stack.back(),
                        "+-*/"[static_cast<int>(kind) - static_cast<int>(Kind::add)], right);
    }
    constexpr std::array relations{"==", "!=", "<", "<=", ">", ">="};
    return stack[0] + relations.at(static_cast<std::size_t>(comparison.relation)) + stack[1];
}

/// In the other spellings, and with every bracket.
std::string print(const Formula& formula, std::size_t node) {
    const auto inner = [&](std::size_t operand) { return "(" + print(formula, operand) + ")"; };
    const auto bounds = [](Window within) {
        return fmt::format("[{},{}]", within.from, within.to);
    };
    return std::visit(
        Overloaded{
            [&](const Formula::Constant& op) { return fmt::format("{}", op.value); },
            [&](const Formula::Holds& op) { return print(formula.comparisons[op.comparison]); },
            [&](const Formula::Not& op) { return "!" + inner(op.operand); },
            [&](const Formula::And& op) { return inner(op.left) + " && " + inner(op.right); },
            [&](const Formula::Or& op) { return "!" + inner(op.left) + " -> " + inner(op.right); },
            [&](const Formula::Next& op) {
                return fmt::format("X[{}]", op.rows) + inner(op.operand);
            },
            [&](const Formula::Eventually& op) {
                return "true U" + bounds(op.within) + inner(op.operand);
            },
            [&](const Formula::Always& op) { return "G" + bounds(op.within) + inner(op.operand); },
            [&](const Formula::Until& op) {
                return inner(op.left) + "U" + bounds(op.within) + inner(op.right);
            },
        },
        formula.nodes[node]);
}

TEST(Formulas, MeanTheSameWhenPrintedAndReadAgainAndNeverChangeAnEarlyVerdict) {
    const NameIndex names({"v0", "v1", "v2"});
    std::multiset<std::optional<bool>> early_verdicts;
    for (std::uint32_t seed = 0; seed < 1500; ++seed) {
        Generator generate(seed);
        const auto text = generate.formula(3, 3, 6);
        const auto formula = parse_property(text, names).formula;
        States states{{0, 1, 2}};
        while (states.size() <= horizon(formula)) {
            states.push_back(states.back());
            states.back()[generate.below(3)] = generate.below(3);
        }
        Trace trace;
        for (const auto& state : states) {
            trace.times.push_back(static_cast<double>(trace.times.size()));
            trace.rows.emplace_back(state.begin(), state.end());
        }
        const bool expected = holds_plainly(formula, states);
        const auto again = parse_property(print(formula, formula.nodes.size() - 1), names).formula;
        ASSERT_EQ(judge_trace(formula, trace), expected) << text;
        ASSERT_EQ(judge_trace(again, trace), expected) << text;

        trace.times.resize(1 + generate.below(static_cast<int>(states.size())));
        trace.rows.resize(trace.times.size());
        ASSERT_NE(*early_verdicts.insert(judge_trace(formula, trace)), !expected) << text;
    }
    EXPECT_GT(early_verdicts.count(std::nullopt), 340);
}

}  // namespace
}  // namespace tutti::testing
