#include "base/core/collections.hpp"
#include "bltl/io/trace_file.hpp"
#include "knowledge/io/event_file.hpp"
#include "model/dynamics.hpp"
#include "model/io/convert.hpp"
#include "model/names.hpp"
#include "support/expect.hpp"
#include "support/runs.hpp"

namespace tutti::testing {
namespace {

void expect_truth_table(const Model& model) {
    const auto a = find_element(model, "A");
    const auto b = find_element(model, "B");
    const auto c = find_element(model, "C");
    for (unsigned bits = 0; bits < 8; ++bits) {
        std::vector<Level> state(3);
        const bool has_a = (state[a] = bits & 1U) != 0;
        const bool has_b = (state[b] = (bits >> 1U) & 1U) != 0;
        const bool has_c = (state[c] = bits >> 2U) != 0;
        EXPECT_EQ(next_level(model, a, state) == 1, has_b || (has_a && !has_c)) << bits;
        EXPECT_EQ(next_level(model, b, state) == 1, !(has_a || has_c)) << bits;
        EXPECT_EQ(next_level(model, c, state) == 1, has_a != has_b) << bits;
    }
}

TEST(Dialects, ALogicalModelKeepsItsTruthTableInEveryFormat) {
    const auto source = open_model(
        {"m.bnet", "targets, factors\nA, B | A & !C\nB, !(A | C)\nC, (A | B) & !(A & B)\n"});
    expect_truth_table(source->model());
    for (const std::string name : {"m.sbml", "m.bnet", "m.csv", "m.xlsx"}) {
        SCOPED_TRACE(name);
        std::string bytes;
        convert_model(*source, name, 0).files.at(0).write([&](std::string_view piece) {
            bytes += piece;
        });
        expect_truth_table(open_model({name, bytes})->model());
    }
}

TEST(Dialects, ABiorecipeModelRunsAlikeUnderEachSetOfHeaders) {
    for (const std::string header :
         {"Variable,Positive Regulation Rule,Negative Regulation Rule,Levels,State List 0",
          "Variable Name,Positive Regulators,Negative Regulators,Number of States,Initial 0",
          "Variable,Positive,Negative,States,Scenario 0"}) {
        SCOPED_TRACE(header);
        const auto model =
            open_model({"m.csv", header + "\nIn,,,3,1\nUp,In,,3,0\nDown,,In,3,2\n"})->model();
        // An input at its middle level moves its targets by one level in each update.
        const auto together = course_of(model, {.scheme = Scheme::sync}, 4, 1);
        EXPECT_EQ(digits_of(together, 1), "01222");
        EXPECT_EQ(digits_of(together, 2), "21000");

        const auto orders = read_orders({"order.txt", "Down\nUp\nUp\nDown\n"}, model);
        const auto in_order =
            course_of(model, {.scheme = Scheme::fixed_updates, .orders = orders}, 4, 1);
        EXPECT_EQ(digits_of(in_order, 1), "00122");
        EXPECT_EQ(digits_of(in_order, 2), "21110");
    }
}

TEST(Dialects, AnEventListSaysTheSameInEach) {
    for (const std::string text :
         {"Regulator Name,Regulated Name,Sign,Paper IDs\nA,B,positive,PMC1\nC,B,negative,PMC2\n",
          "Target,Regulator,interaction,Paper ID\nB,A,increases,PMC1\nB,C,decreases,PMC2\n",
          "Element Name,Positive Reg Name,Negative Reg Name,Paper ID\nB,A,,PMC1\nB,,C,PMC2\n",
          "Element Name,PosReg Name,NegReg Name,Paper ID\nB,A,,PMC1\nB,,C,PMC2\n"}) {
        const auto said = mapped(read_events({"events.csv", text}).events, [](const Event& event) {
            return event.regulator.name + (event.sign == Sign::positive ? " -> " : " -| ") +
                   event.regulated.name + " " + event.papers.at(0);
        });
        EXPECT_THAT(said, ElementsAre("A -> B PMC1", "C -| B PMC2")) << text;
    }
}

}  // namespace
}  // namespace tutti::testing
