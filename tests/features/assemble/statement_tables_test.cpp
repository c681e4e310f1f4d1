#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "base/table/workbook.hpp"
#include "support/fault.hpp"

namespace tutti::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

using Texts = std::vector<std::string>;

constexpr auto extend = "extend --model model.csv --properties props.csv -o out --events ";

TEST(StatementTables, ACodePageIsReadOnlyWhenNamed) {
    const std::vector<std::pair<std::string, std::string>> files{
        {"list.csv", "Regulator Name,Regulated Name,Sign\nPKC\xE2,ERK,positive\n"},
        {"net.sif", "PKC\xE2\tactivates\tERK\n"},
        {"mac.sif", "PKC\xE2\tactivates\tERK\rPKC\xE2\tactivates\tERK\r"},
        {"trrust.tsv", "PKC\xE2\tERK\tActivation\t1\n"}};
    for (const auto& [name, bytes] : files) {
        const FaultCase fault("bad-score");
        fault.write(name, bytes);
        EXPECT_THAT(fault.run("assemble --plain -o all " + name).err, HasSubstr("--encoding"));
        EXPECT_EQ(fault.run("assemble --plain -o all --encoding windows-1253 " + name).status, 0);
        EXPECT_EQ(fault.text_of("all/network.sif"), "PKCβ\t1\tERK\n") << name;
        EXPECT_THAT(fault.run(extend + name).err, HasSubstr("--encoding"));
        EXPECT_EQ(fault.run(extend + name + " --encoding windows-1253").status, 0) << name;
        const auto yield = "yield -o yield --sources any --known " + name + " --statements " + name;
        EXPECT_THAT(fault.run(yield).err, HasSubstr("--encoding"));
        EXPECT_THAT(fault.run(yield + " --encoding windows-1253").err,
                    ::testing::Not(HasSubstr("UTF-8")));
    }
}

TEST(StatementTables, AByteOrderMarkOverrulesTheCodePage) {
    const FaultCase fault("bad-score");
    fault.write("net.sif", "\xEF\xBB\xBFPKCβ\tactivates\tERK\n");
    EXPECT_EQ(fault.run("assemble net.sif --plain -o out --encoding windows-1252").status, 0);
    EXPECT_EQ(fault.text_of("out/network.sif"), "PKCβ\t1\tERK\n");
}

TEST(StatementTables, EveryVisibleSheetIsReadOrNamed) {
    const FaultCase fault("other-sheets");
    const auto events = fault.run("assemble events.xlsx --plain --json -o events").json();
    EXPECT_EQ(events["raw"], 2);

    const std::vector<Sheet> sheets{{"Read me", {{"Our network"}}},
                                    {"up", {{"A", "activates", "B"}}},
                                    {"down", {{"C", "inhibits", "D"}}}};
    fault.write("net.xlsx", new_workbook(sheets));
    const auto network = fault.run("assemble net.xlsx --plain --json -o out").json();
    EXPECT_EQ(fault.text_of("out/network.sif"), "A\t1\tB\nC\t-1\tD\n");
    EXPECT_THAT(network["warnings"].get<Texts>(), ElementsAre(HasSubstr("Read me")));
}

TEST(StatementTables, ARejectedRowNamesItsSheet) {
    const FaultCase fault("other-sheets");
    const Cells header{"Regulator", "Regulated", "Sign"};
    const std::vector<Sheet> sheets{{"one", {header, {"A", "B", "positive"}}},
                                    {"two", {header, {"A", "C", "maybe"}}}};
    fault.write("list.xlsx", new_workbook(sheets));
    EXPECT_THAT(fault.run("assemble list.xlsx -o out").err, HasSubstr("'maybe', sheet 'two'"));
}

TEST(StatementTables, NotesComeInTheOrderOfTheInputOnAnyRanks) {
    const FaultCase fault("bad-score");
    fault.write("b.csv", "Regulator,Regulated,Sign,Dose\nA,B,positive,3\n");
    fault.write("a.csv", "Regulator,Regulated,Sign,Score\nA,C,positive,high\nA,D,positive,#N/A\n");
    const Arguments assemble{
        program_path(), "assemble", fault / "b.csv", fault / "a.csv", "--plain",
        "--json",       "-o",       fault / "out"};
    for (const auto& command : {assemble, on_ranks(2) + assemble}) {
        EXPECT_THAT(run_command(command).json()["warnings"].get<Texts>(),
                    ElementsAre(HasSubstr("Dose"), HasSubstr("an error of the spreadsheet"),
                                HasSubstr("rejected 2 records")));
    }
    EXPECT_THAT(fault.run(std::string(extend) + "b.csv --force").err, HasSubstr("Dose"));
}

TEST(StatementTables, ADateIsNoGene) {
    EXPECT_THAT(FaultCase("xlsx-date-gene").run("assemble events.xlsx -o out").err,
                HasSubstr("is a date"));
}

TEST(StatementTables, SignorNeedsNoHeader) {
    const FaultCase fault("signor-no-header");
    EXPECT_EQ(fault.run("assemble signor.tsv --json -o out").json()["rejected"], 0);
    EXPECT_THAT(fault.text_of("out/network.sif"), HasSubstr("MAPK14\t1\tDDIT3\n"));

    auto text = fault.text_of("signor.tsv");
    fault.write("titled.tsv", "From the web service\n" + text);
    EXPECT_THAT(fault.run("assemble titled.tsv -o titled").err, HasSubstr("rows of SIGNOR"));
    std::ranges::replace(text, '\t', ';');
    fault.write("saved.csv", text);
    ASSERT_EQ(fault.run("assemble saved.csv -o saved").status, 0);
    EXPECT_EQ(fault.text_of("saved/network.sif"), fault.text_of("out/network.sif"));
}

TEST(StatementTables, AMistypedFirstRowIsNoHeader) {
    const FaultCase fault("signor-no-header");
    fault.write(
        "trrust.tsv",
        "A\tB\tActivaton\t1\nA\tC\tActivation.\t2\nA\tD\tRepression\t3\nA\tE\tRepression\t4\n");
    const auto json = fault.run("assemble trrust.tsv --json -o out").json();
    EXPECT_EQ(json["raw"], 3);
    EXPECT_EQ(json["rejected"], 1);
}

TEST(StatementTables, CurationsKeepTheirSources) {
    const FaultCase fault("signor-no-header");
    fault.write("totals.csv", "reader,mentions,correct,total\nReach.,1,20,40\nreach,2,30,40\n");
    ASSERT_EQ(fault.run("belief fit totals.csv -o out").status, 0);
    EXPECT_THAT(fault.text_of("out/fits.tsv"), ::testing::Not(HasSubstr("reach.")));
    fault.write("counts.csv", "correct,reach,ours\n1,2,3\n");
    EXPECT_THAT(fault.run("belief fit totals.csv counts.csv -o out").err, HasSubstr("'ours'"));
}

TEST(StatementTables, OmniPathIsRefusedByName) {
    const FaultCase fault("signor-no-header");
    fault.write(
        "net.tsv",
        "source\ttarget\tis_directed\tis_stimulation\tis_inhibition\nP00533\tP62993\t1\t1\t0\n");
    EXPECT_THAT(fault.run("assemble net.tsv -o out").err, HasSubstr("OmniPath"));
}

TEST(StatementTables, FivePapersOutweighFiveSentencesOfOne) {
    const FaultCase fault("one-paper-repeats");
    ASSERT_EQ(fault.run("assemble statements.jsonl --plain -o out").status, 0);
    std::map<std::string, double> belief_by_papers;
    for (const auto& row : records(fault / "out/statements.tsv")) {
        belief_by_papers[row.at("papers")] = std::stod(row.at("belief"));
    }
    // Reach's error rates, for 5 mentions and for the square root of 5.
    EXPECT_NEAR(belief_by_papers.at("5"), 0.730, 0.002);
    EXPECT_NEAR(belief_by_papers.at("1"), 0.661, 0.002);
}

TEST(StatementTables, FiveSpellingsOfAnIdAreOnePaper) {
    const FaultCase fault("paper-count");
    EXPECT_THAT(fault.run(std::string(extend) + "events.csv").out, HasSubstr("1 paper"));
    ASSERT_EQ(fault.run("assemble events.csv --plain -o all").status, 0);
    EXPECT_EQ(records(fault / "all/statements.tsv").at(0).at("papers"), "1");
}

}  // namespace
}  // namespace tutti::testing
