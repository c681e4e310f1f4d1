#include <gmock/gmock.h>

#include <nlohmann/json.hpp>
#include <set>
#include <sstream>

#include "support/fault.hpp"

namespace tutti::testing {
namespace {

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::Not;
using Statements = std::vector<nlohmann::json>;

Statements read(const FaultCase& fault, const std::string& arguments) {
    const auto run = fault.run("read -o out " + arguments);
    EXPECT_EQ(run.status, 0) << run.err;
    Statements statements;
    std::istringstream lines(fault.text_of("out/statements.jsonl"));
    for (std::string line; std::getline(lines, line);) {
        statements.push_back(nlohmann::json::parse(line));
    }
    return statements;
}

/// What each statement has at a JSON pointer, if anything.
std::vector<std::string> values(const Statements& statements, const std::string& path) {
    const nlohmann::json::json_pointer pointer(path);
    std::vector<std::string> found;
    for (const auto& statement : statements) {
        if (statement.contains(pointer)) found.push_back(statement[pointer]);
    }
    return found;
}

std::string pubmed_record(const std::string& pmid, const std::string& more = {}) {
    return "<PubmedArticle><MedlineCitation><PMID>" + pmid +
           "</PMID><Article><ArticleTitle>Study " + pmid +
           "</ArticleTitle><Abstract><AbstractText>BRAF activates "
           "MAP2K1.</AbstractText></Abstract></Article>" +
           more + "</MedlineCitation></PubmedArticle>\n";
}

TEST(PaperFormats, NamedCharactersKeepTheirLetters) {
    const auto statements = read(FaultCase("jats-entities"), "paper.xml");
    EXPECT_THAT(values(statements, "/subj/db_refs/TEXT"),
                ::testing::IsSupersetOf({"PKCε", "PKCη"}));
    EXPECT_THAT(values(statements, "/enz/db_refs/TEXT"), ElementsAre("GSK3β", "GSK3β"));
}

TEST(PaperFormats, ARaisedCitationIsNoPartOfAName) {
    const auto statements =
        read(FaultCase("superscript-citation"), "paper.nxml --resources resources");
    const auto targets = values(statements, "/obj/name");
    EXPECT_EQ(std::ranges::count(targets, "STAT3"), 1);
    EXPECT_THAT(targets, ::testing::Each(::testing::AnyOf("STAT3", "STAT")));
}

TEST(PaperFormats, ARaisedMutationOrSiteIsSplitFromItsGene) {
    const auto statements =
        read(FaultCase("superscript-mutation"), "paper.nxml --resources resources");
    EXPECT_THAT(values(statements, "/subj/name"), ElementsAre("BRAF", "KRAS"));
    EXPECT_THAT(values(statements, "/subj/mutations/0/position"), ElementsAre("600", "12"));
    EXPECT_THAT(values(statements, "/sub/name"), ElementsAre("TP53"));
    EXPECT_THAT(values(statements, "/position"), ElementsAre("15"));
}

TEST(PaperFormats, LinkedFoldersAndFoldersWithResultsAreRead) {
    const FaultCase fault("skipped-folders");
    fs::create_directory_symlink("../store", fault / "papers/linked");
    ASSERT_EQ(fault.run("read papers/a -o papers/a").status, 0);
    EXPECT_EQ(fault.run("read papers -o out --json").json()["documents"], 3);
}

TEST(PaperFormats, ACodePageIsReadOnlyWhenNamed) {
    const FaultCase fault("cp1252");
    EXPECT_THAT(fault.run("read paper.txt -o out").err, HasSubstr("--encoding"));
    EXPECT_THAT(values(read(fault, "paper.txt --encoding windows-1252"), "/evidence/0/text"),
                ElementsAre("RAF activates MEK at 10 µM."));
}

TEST(PaperFormats, EachStatementHasAnIdOfItsOwn) {
    const FaultCase fault("indra-source-and-id");
    fault.write("other.txt", "BRAF activates MAP2K1. BRAF activates MAP2K1.\n");
    const auto ids = values(read(fault, "paper.txt other.txt"), "/id");
    EXPECT_EQ(std::set(ids.begin(), ids.end()).size(), 3);
    EXPECT_EQ(values(read(fault, "paper.txt other.txt --threads 1"), "/id"), ids);
}

TEST(PaperFormats, AYearIsNoPubmedId) {
    const FaultCase fault("paper-count");
    fault.write("2019.txt", "EGF activates ERK.\n");
    EXPECT_THAT(values(read(fault, "2019.txt"), "/evidence/0/pmid"), ElementsAre());
    ASSERT_EQ(fault.run("extend --model model.csv --properties props.csv --events out -o extended")
                  .status,
              0);
    EXPECT_THAT(fault.text_of("extended/report.html"),
                AllOf(HasSubstr("2019"), Not(HasSubstr("gov/2019"))));
}

TEST(PaperFormats, OtherBulkFormatsAreRefusedByName) {
    const FaultCase fault("paper-count");
    for (const auto& [name, bytes, format] : std::vector<std::array<std::string, 3>>{
             {"a.txt", "1|t|A title\n1|a|EGF activates ERK.\n", "PubTator"},
             {"a.xml", "<collection><document><id>1</id></document></collection>", "BioC"},
             {"a.json", R"({"documents": []})", "BioC"},
             {"a.csv", "pmid,abstract\n1,EGF activates ERK.\n", "CSV"}}) {
        fault.write(name, bytes);
        const auto run = fault.run("read -o out " + name);
        EXPECT_EQ(run.status, 2) << name;
        EXPECT_THAT(run.err, HasSubstr(format));
    }
}

TEST(PaperFormats, SavedAbstractsAreSplitIntoTheirRecords) {
    const FaultCase fault("paper-count");
    fault.write("abstracts.txt",
                "1. J Test. 2020 Jan;1(1):1-2. doi: 10.1/a.\n\nA study.\n\nAuthor A(1).\n\n"
                "Author information:\n(1)A place.\n\nBRAF activates\nMAP2K1.\n\n"
                "DOI: 10.1/a\nPMID: 9000001 [Indexed for MEDLINE]\n\n\n"
                "2. J Test. 2021;2:3.\n\nAnother.\n\nAuthor B.\n\nEGF activates EGFR.\n\n"
                "PMCID: PMC5\nPMID: 9000002\n");
    EXPECT_THAT(values(read(fault, "abstracts.txt"), "/evidence/0/pmid"),
                ElementsAre("9000001", "9000002"));
}

TEST(PaperFormats, ANoticeRetractsThePaperThatItNames) {
    const FaultCase fault("paper-count");
    const auto notice = pubmed_record(
        "3",
        "<CommentsCorrectionsList><CommentsCorrections "
        "RefType=\"RetractionOf\"><PMID>1</PMID></CommentsCorrections></CommentsCorrectionsList>");
    fault.write("set.xml", "<PubmedArticleSet>" + pubmed_record("1") + pubmed_record("2") + notice +
                               "</PubmedArticleSet>");
    EXPECT_THAT(values(read(fault, "set.xml"), "/evidence/0/pmid"), ElementsAre("2"));
}

TEST(PaperFormats, ASetThatIsCutShortIsReported) {
    const FaultCase fault("paper-count");
    fault.write("set.xml",
                "<PubmedArticleSet>" + pubmed_record("1") + pubmed_record("2").substr(0, 60));
    const auto json = fault.run("read set.xml -o out --json").json();
    EXPECT_EQ(json["documents"], 1);
    EXPECT_EQ(json["failed"], 1);
    EXPECT_THAT(fault.text_of("out/failures.tsv"), HasSubstr("ends in the middle"));
}

TEST(PaperFormats, NamesakesInDifferentFoldersAreDifferentPapers) {
    const FaultCase fault("skipped-folders");
    fault.write("papers/main.txt", "EGF activates ERK.\n");
    fault.write("store/main.txt", "Here EGF activates ERK.\n");
    EXPECT_EQ(read(fault, "papers/main.txt store/main.txt").size(), 2);
    ASSERT_EQ(fault.run("assemble out --plain -o all").status, 0);
    EXPECT_EQ(records(fault / "all/statements.tsv").at(0).at("papers"), "2");
}

}  // namespace
}  // namespace tutti::testing
