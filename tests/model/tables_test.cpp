#include <set>

#include "base/core/collections.hpp"
#include "base/core/name_key.hpp"
#include "base/table/table.hpp"
#include "bltl/io/property_file.hpp"
#include "knowledge/io/event_file.hpp"
#include "model/extension.hpp"
#include "model/io/model_file.hpp"
#include "support/expect.hpp"

namespace tutti::testing {
namespace {

/// The published counts include the rows that are crossed out with an X under "#".
Model with_crossed_rows_restored(const fs::path& path) {
    auto file = file_at(path);
    const Table table(file, {{"Variable"}, {"Element Name"}});
    const std::size_t number = std::ranges::find(table.header(), "#") - table.header().begin();
    std::vector<CellEdit> edits;
    for (const auto row : table.data_rows()) {
        if (is_one_of(table.cell(row, number), {"x"})) edits.push_back({row, number, "1"});
    }
    if (!edits.empty()) file.bytes = table.edited(edits);
    return open_model(file)->model();
}

TEST(Biorecipe, LoadsEveryPublishedDialect) {
    REQUIRE_REFERENCE_DATA();
    auto rows = records(reference("literature/expected/model_counts.tsv"));
    ASSERT_EQ(rows.size(), 17);
    for (auto& row : rows) {
        SCOPED_TRACE(row["file"]);
        const auto path = reference("literature") / row["file"];
        if (row["undefined_regulators"] != "0") {
            EXPECT_THAT(refusal_of([&] { model_at(path); }), HasSubstr("is not in the model"));
            continue;
        }
        Model model;
        EXPECT_EQ(refusal_of([&] { model = with_crossed_rows_restored(path); }), "(accepted)");
        EXPECT_EQ(model.size(), std::stoul(row["elements"]));
        EXPECT_EQ(updatable_elements(model).size(), std::stoul(row["with_a_rule"]));
        EXPECT_EQ(influences_in(model).size(), std::stoul(row["regulator_target_pairs"]));
    }
}

TEST(Biorecipe, NamesFaultyCells) {
    for (const auto& [rows, complaint] : std::vector<std::pair<std::string, std::string>>{
             {"A;;;2;0\n\nA;;;2;0", "row 4, column 'Variable': 'A' is also the variable of row 2"},
             {"IL-2;;;2;0", "cannot be a variable"},
             {"A;;;1;0", "column 'Levels'"},
             {"A;;;2;2", "no level of 'A'"},
             {"A;;;2;-1", "0 or more"},
             {"A;;;2;0,1", "toggles"},
             {"A;;;2;0\nB;;;2;", "row 3, column 'State List 0': the start is missing"},
             {"A;;;2;0\n;A;;2;0", "a rule but no variable"},
             {"A;A;;3;0;;;;1,2", "do not fit 3 levels"},
             {"A;A;;2;0;;;sideways", "no balancing"},
             {"A;A;;2;0;-1", "no increment"},
             {"", "has none"}}) {
        EXPECT_THAT(refusal_of([&rows = rows] { model_from(rows, "Delay"); }),
                    HasSubstr(complaint));
    }
}

TEST(Biorecipe, TakesRulesOnlyFromRuleColumnsAndScenariosOnlyFromFilledOnes) {
    EXPECT_THAT(refusal_of([] {
                    open_model({"m.csv", "Variable,Positive Regulator List,Negative\nA,A,\n"});
                }),
                HasSubstr("'Positive Regulation Rule' is missing"));
    const auto file = open_model(
        {"m.csv",
         "Variable name,Positive,Negative,Initial 0,Initial 1,Initial 2\nA,,,high,,\"m,0[5]\"\n"});
    EXPECT_TRUE(file->model().elements[0].starts ==
                (std::vector<Start>{{2}, {1, Start::Kind::given, {{5, 0}}}}));
}

TEST(Biorecipe, RewritingAddsOnlyWhatTheExtensionNeeds) {
    const auto file = open_model(
        {"m.tsv", "Title\nVariable\tPositive\tNegative\tMine\nA\t( B , B )\t\t=1+1\nB\t\t\tx\n"});
    const ModelFamily family{file->model(), {{"N_ext"}}};
    const auto extended =
        extend_model(family, {{ElementId(0), Sign::negative, ElementId(2)}}).model;
    EXPECT_EQ(file->rewritten(extended),
              "Title\nVariable\tPositive\tNegative\tMine\tLevels\tState List 0\n"
              "A\t( B , B )\tN_ext\t=1+1\t\tr\nB\t\t\tx\t\tr\nN_ext\t\t\t\t2\t1\n");
}

TEST(Events, CountAsTheReferenceDoesInEveryDialect) {
    REQUIRE_REFERENCE_DATA();
    auto rows = records(reference("literature/expected/reading_counts.tsv"));
    ASSERT_EQ(rows.size(), 28);
    for (auto& row : rows) {
        SCOPED_TRACE(row["file"]);
        const auto list = read_events(file_at(reference("literature") / row["file"]));
        std::set<std::tuple<std::string, std::string, Sign>> distinct;
        std::set<std::string> papers;
        for (const auto& event : list.events) {
            distinct.emplace(name_key(event.regulator.name), name_key(event.regulated.name),
                             event.sign);
            papers.insert(event.papers.begin(), event.papers.end());
        }
        // The reference counts the events of a gene that Excel has made into a date.
        const std::size_t dates = std::ranges::count_if(list.skipped, [](const SkippedEvent& one) {
            return one.reason.starts_with("'2017-10-04");
        });
        EXPECT_EQ(list.events.size() + dates, std::stoul(row["occurrences"]));
        EXPECT_EQ(list.skipped.size() - dates, std::stoul(row["skipped_rows"]));
        if (dates > 0) continue;
        EXPECT_EQ(distinct.size(), std::stoul(row["distinct_events"]));
        EXPECT_EQ(papers.size(), std::stoul(row["papers"]));
        EXPECT_EQ(std::ranges::count(list.events, Sign::negative, &Event::sign),
                  std::stol(row["negative"]));
    }
}

TEST(Events, KnowAPaperHoweverASpreadsheetShowsItsNumber) {
    for (const auto* cell : {"22909821", "22909821.0", "22,909,821", "22.909.821", "22 909 821"}) {
        EXPECT_THAT(paper_ids(cell), ElementsAre("22909821")) << cell;
    }
    EXPECT_THAT(paper_ids("1234567.0,22909821"), ElementsAre("1234567", "22909821"));
}

TEST(Events, SkipWhatWouldHaveToBeGuessed) {
    const auto list = read_events(
        {"e.csv",
         "Sign,Regulated Name,Regulator Name,Paper IDs\n"
         " Decreases,B,A,\"['pmcPMC1', 'PMC1']\"\n,B,A\nbinds,B,A\npositive,nan,A\npositive,B,\n"});
    ASSERT_EQ(list.events.size(), 1);
    EXPECT_EQ(list.events[0].sign, Sign::negative);
    EXPECT_THAT(list.events[0].papers, ElementsAre("PMC1"));
    EXPECT_THAT(
        mapped(list.skipped,
               [](const auto& one) { return std::to_string(one.place.row) + " " + one.reason; }),
        ElementsAre("3 no sign", "4 unknown sign 'binds'", "5 no regulated name",
                    "6 no regulator name"));
}

TEST(Properties, MayGiveASettledLevelAndPerturbationsInPlaceOfLogic) {
    const auto model = model_from("AKT;;;2;0\nPTEN;;;3;0\nOut;AKT;;2;0\n");
    const auto properties = read_properties({"p.csv",
                                             "Element;Level;Perturbations;Start;Steps;Formula;"
                                             "Goal\nout;on;akt=1, PTEN = high;Out=1;200\n"
                                             "Out;0;WT\n# a note\n;;;;;F[3](Out==1);0,25\n"},
                                            model);
    ASSERT_EQ(properties.size(), 3);
    EXPECT_EQ(properties[0].text, "G[180,200](Out==1)");
    EXPECT_EQ(print_settings(properties[0].condition.settings, model, Start::Kind::pinned),
              "AKT=1, PTEN=2");
    EXPECT_EQ(print_settings(properties[0].condition.settings, model, Start::Kind::given), "Out=1");
    EXPECT_EQ(properties[1].text, "Out settles at 0");
    EXPECT_EQ(properties[1].goal, 1);
    EXPECT_EQ(properties[2].goal, 0.25);
}

TEST(Properties, NameFaultyCells) {
    const auto model = model_from("A;;;2;0\n");
    for (const auto& [text, complaint] : std::vector<std::pair<std::string, std::string>>{
             {"name,goal\np,1", "the column 'formula' is missing"},
             {"formula\n", "holds no property"},
             {"formula,scenario\nA==1,1", "row 2, column 'scenario': there is no scenario '1'"},
             {"formula,goal\nA==1,2", "no probability"},
             {"name,formula\np,", "either a formula"},
             {"element,level\nA,2", "no level of 'A'"},
             {"formula,perturbations\nA==1,A", "NAME=LEVEL"},
             {"formula,perturbations\nA==1,A=0; A=1", "two levels"}}) {
        EXPECT_THAT(refusal_of([&, &text = text] {
                        read_properties({"p.csv", text}, model);
                    }),
                    HasSubstr(complaint));
    }
}

}  // namespace
}  // namespace tutti::testing
