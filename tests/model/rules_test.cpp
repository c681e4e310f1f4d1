#include "model/dynamics.hpp"
#include "model/rule_syntax.hpp"
#include "support/expect.hpp"
#include "support/generator.hpp"

namespace tutti::testing {
namespace {

/// The next level of X, from 0 of five levels, where A, B and C have the values 0, 1/2 and 1.
int pushed_by(const std::string& rule) {
    const auto model = model_from("A;;;3;0\nB;;;3;1\nC;;;3;2\nX;" + rule + ";;5;0\n");
    return next_level(model, ElementId(3), std::vector<Level>{0, 1, 2, 0});
}

TEST(Rules, ScoreAsTheNotationSays) {
    for (const auto& [rule, level] : std::vector<std::pair<std::string, int>>{
             {"A,B", 2},        {"(B,C)", 2},      {"(C,(A,B))", 0}, {"!A", 4},
             {"B^", 0},         {"!B^", 4},        {"B=1", 4},       {"!B=1", 0},
             {"B+0.25*C", 3},   {"B*B", 1},        {"{A},C", 0},     {"{A,B},C", 4},
             {"{A}[C]", 0},     {"{A,B}[C]", 4},   {"{B}[A]", 2},    {"{C}[A],{A}[C]", 4},
             {"{0.5*B}[B]", 3}, {"{0.5*B}", 1},    {"0.5*C^", 2},    {"1", 4},
             {"0", 0},          {" ( B , C ) ", 2}}) {
        EXPECT_EQ(pushed_by(rule), level) << rule;
    }
}

TEST(Rules, AreExactWhereFloatingPointRoundsUp) {
    for (Level levels = 2; levels <= 20; ++levels) {
        const auto count = std::to_string(levels);
        const auto model =
            model_from("P;;;" + count + ";0\nN;;;" + count + ";0\nX;P;N;" + count + ";0\n");
        for (Level p = 1; p < levels; ++p) {
            for (Level n = 0; n < p; ++n) {
                ASSERT_EQ(next_level(model, ElementId(2), std::vector<Level>{p, n, 0}), p - n);
            }
        }
    }
}

TEST(Rules, NameTheirFaultsByPosition) {
    for (const auto& [rule, complaint] : std::vector<std::pair<std::string, std::string>>{
             {"A,D",
              "row 5, column 'Positive Regulation Rule': at position 3 of 'A,D': regulator 'D' is "
              "not in the model; add its row"},
             {"b", "did you mean 'B'?"},
             {"(A,B", "position 5"},
             {"A,,B", "position 3"},
             {"A B", "commas"},
             {"!(A,B)", "one name only"},
             {"A+", "write A^"},
             {"A+B,C", "cannot be mixed"},
             {"A,B+C", "cannot be mixed"},
             {"({A},B)", "initializer"},
             {"A=3", "from 0 to 2"},
             {"-1*A", "cannot be negative"},
             {"0.123456789*A*0.987654321", "too fine"},
             {std::string(100'000, '(') + "A", "nested more than 200"}}) {
        EXPECT_THAT(refusal_of([&rule = rule] { pushed_by(rule); }), HasSubstr(complaint));
    }
}

TEST(Rules, MeanTheSameWhenPrintedAndReadAgain) {
    const auto model = Generator(0).model(5, 4);
    const NameIndex names(variables_of(model));
    for (std::uint32_t seed = 0; seed < 1000; ++seed) {
        Generator generate(seed);
        const auto text = generate.chance(0.5) ? generate.rule(5) : generate.arithmetic_rule(5);
        const auto rule = parse_rule(text, model, names);
        ASSERT_TRUE(parse_rule(print_rule(rule, model), model, names) == rule) << text;
    }
}

std::string joined(const std::string& rule, const Extension& edges) {
    const ModelFamily family{model_from("A;;;2;0\nB;;;2;0\nC;;;2;0\nX;" + rule + ";;2;0\n"),
                             {{"N"}}};
    const auto model = extend_model(family, edges).model;
    return print_rule(model.elements[3].rules.positive, model);
}

TEST(Extension, JoinsRulesInTheirOwnNotation) {
    const Edge or_c{ElementId(3), Sign::positive, ElementId(2), Join::by_or};
    const Edge and_n{ElementId(3), Sign::positive, ElementId(4), Join::by_and};
    EXPECT_EQ(joined("(A,B)", {or_c}), "(A,B),C");
    EXPECT_EQ(joined("(A,B),{!A}", {or_c, and_n}), "(A,B,N),{(!A,N)},(C,N)");
    EXPECT_EQ(joined("", {and_n}), "N");
    EXPECT_EQ(joined("A+0.5*B", {or_c, and_n}), "A*N+0.5*B*N+C*N");
}

}  // namespace
}  // namespace tutti::testing
