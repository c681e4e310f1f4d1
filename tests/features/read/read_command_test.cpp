#include <csignal>
#include <nlohmann/json.hpp>
#include <thread>

#include "base/core/collections.hpp"
#include "base/core/text.hpp"
#include "knowledge/io/indra_json.hpp"
#include "support/layouts.hpp"
#include "support/reading.hpp"

namespace tutti::testing {
namespace {

using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::UnorderedElementsAreArray;

std::vector<Statement> statements_at(const fs::path& folder) {
    const auto lines = contents_of(folder).at("statements.jsonl");
    return mapped(split(lines, "\n"), parse_statement);
}

std::vector<std::string> said_at(const fs::path& folder) {
    return mapped(statements_at(folder), [](const Statement& one) { return describe(one); });
}

/// Papers long enough to fill several bundles, each with a kinase of its own.
fs::path write_papers(const Scratch& scratch, int count, int sentences) {
    fs::create_directories(scratch / "papers");
    for (int paper = 1; paper <= count; ++paper) {
        std::string text = "CDK" + std::to_string(paper) + " phosphorylates STAT3.\n";
        for (int i = 0; i < sentences; ++i) {
            text += "The expression of MYC was measured in all of the samples that we had. ";
        }
        scratch.write("papers/PMC" + std::to_string(100 + paper) + ".txt", text);
    }
    return scratch / "papers";
}

TEST(ReadCommand, OneBadPaperIsReportedAndTheRestAreRead) {
    const Scratch scratch;
    const auto papers = write_papers(scratch, 2, 0);
    scratch.write("papers/broken.nxml", "<article>\n<body></article>");
    scratch.write("papers/empty.txt", "");
    scratch.write("papers/picture.jpg", "no paper");
    scratch.write("papers/more.zip",
                  zip({{"a/PMID-7.txt", "SOCS3 inhibits JAK2."}, {"a/other.xml", "<html/>"}}));
    const auto run = run_tutti({"read", papers, "-o", scratch / "out", "--json"});
    EXPECT_EQ(run.json()["documents"], 3);
    EXPECT_EQ(run.json()["failed"], 3);
    EXPECT_THAT(run.err, HasSubstr("broken.nxml, line 2"));
    EXPECT_EQ(records(scratch / "out/failures.tsv").size(), 3);

    const auto statements = statements_at(scratch / "out");
    ASSERT_EQ(statements.size(), 3);
    const auto& evidence = statements[0].evidence.at(0);
    EXPECT_EQ(evidence.text, "CDK1 phosphorylates STAT3.");
    EXPECT_EQ(evidence.rule, "declarative");
    EXPECT_EQ(evidence.direct, true);
    EXPECT_EQ(id_in(evidence.paper, "PMCID"), "PMC101");
    EXPECT_EQ(statements[2].evidence.at(0).pmid, "7");

    EXPECT_EQ(run_tutti({"read", papers / "broken.nxml", "-o", scratch / "none"}).status, 2);
}

TEST(ReadCommand, AQuerySelectsPapers) {
    const Scratch scratch;
    const auto run = run_tutti({"read", write_papers(scratch, 3, 0), "--query", "STAT3 NOT CDK2",
                                "-o", scratch / "out", "--json"});
    EXPECT_EQ(run.json()["unselected"], 1);
    EXPECT_THAT(said_at(scratch / "out"),
                ElementsAre("CDK1 phosphorylates STAT3", "CDK3 phosphorylates STAT3"));
}

TEST(ReadCommand, ResourcesAndModelsGroundNames) {
    const Scratch scratch;
    fs::create_directories(scratch / "resources/lexicons");
    scratch.write("resources/hgnc.tsv",
                  "hgnc_id\tsymbol\taliases\tuniprot_ids\n6871\tMAPK1\tERK2\tP28482\n");
    scratch.write("resources/lexicons/mine.tsv",
                  "text\tid\tnamespace\ttype\r\nsunshine\tCHEBI:1\tchebi\tSimple_chemical\r\n");
    const auto model = scratch.write("model.csv",
                                     "Element Name,Element IDs,Element Type,Variable,Positive "
                                     "Regulation Rule,Negative Regulation Rule,State List 0\n"
                                     "Wobble,Q12345,protein,wobble_p,wobble_p,,0\n");
    const auto text = scratch.write("a.txt", "Sunshine activates Erk-2. ERK2 inhibits wobble.");
    run_tutti({"read", text, "--resources", scratch / "resources", "--model", model, "-o",
               scratch / "out", "--json"})
        .json();
    const auto statements = statements_at(scratch / "out");
    ASSERT_THAT(said_at(scratch / "out"),
                ElementsAre("sunshine activates MAPK1", "MAPK1 inhibits Wobble"));
    EXPECT_EQ(id_in(statements[0].objects[0].references, "UP"), "P28482");
    EXPECT_EQ(id_in(statements[0].objects[0].references, "TEXT"), "Erk-2");
    EXPECT_EQ(id_in(statements[1].objects[0].references, "UP"), "Q12345");
}

TEST(ReadCommand, FriesSaysWhatTheStatementsSay) {
    const Scratch scratch;
    const auto text = example("reading/egfr.txt");
    run_tutti({"read", text, "-o", scratch / "indra", "--json"}).json();
    run_tutti({"read", text, "--to", "fries", "-o", scratch / "fries", "--json"}).json();
    Arguments assemble{"assemble", "--plain", "--json", "-o", scratch / "back"};
    for (const std::string part : {"sentences", "entities", "events"}) {
        assemble.push_back(scratch / ("fries/egfr.uaz." + part + ".json"));
    }
    run_tutti(assemble).json();
    const auto types_at = [](const fs::path& folder) {
        return mapped(statements_at(folder), [](const Statement& one) {
            return std::string(type_name(one)) + one.site.position +
                   std::string(id_in(one.objects.at(0).references, "TEXT"));
        });
    };
    EXPECT_THAT(types_at(scratch / "indra"), Contains("Phosphorylation218MEK1"));
    EXPECT_THAT(types_at(scratch / "back"), UnorderedElementsAreArray(types_at(scratch / "indra")));
}

TEST(ReadCommand, WritesListsAndStandoff) {
    const Scratch scratch;
    const auto text = scratch.write("a.txt", "SOCS3 inhibits JAK2 expression.");
    run_tutti({"read", text, "--to", "biorecipe", "-o", scratch / "list", "--json"}).json();
    EXPECT_THAT(contents_of(scratch / "list").at("interactions.csv"), HasSubstr("negative"));
    run_tutti({"read", text, "--to", "bionlp", "-o", scratch / "found", "--json"}).json();
    EXPECT_EQ(contents_of(scratch / "found").at("a.a1"),
              "T1\tProtein 0 5\tSOCS3\nT2\tProtein 15 19\tJAK2\n");
    scratch.write("a.a1", "T8\tProtein 15 19\tJAK2\n");
    run_tutti({"read", text, "--to", "bionlp", "-o", scratch / "given", "--json"}).json();
    EXPECT_THAT(
        contents_of(scratch / "given").at("a.a2"),
        HasSubstr("E1\tGene_expression:T9 Theme:T8\nE2\tNegative_regulation:T10 Theme:E1\n"));
}

TEST(ReadCommand, TheCacheServesOnlyWhatIsUnchanged) {
    const Scratch scratch;
    const Arguments plain{"read", write_papers(scratch, 3, 0), "-o", scratch / "out", "--json"};
    const auto cached = plain + Arguments{"--cache", scratch / "cache"};
    const auto entries = [&] {
        std::map<fs::path, fs::file_time_type> times;
        for (const auto& file : list_files(scratch / "cache")) {
            times[file] = fs::last_write_time(file);
        }
        return times;
    };
    run_tutti(cached).json();
    const auto first = entries();
    ASSERT_EQ(first.size(), 3);

    scratch.write("papers/PMC102.txt", "SOCS3 inhibits JAK2.");
    run_tutti(cached).json();
    EXPECT_THAT(entries(), ::testing::IsSupersetOf(first));
    EXPECT_EQ(entries().size(), 4);
    const auto from_cache = contents_of(scratch / "out");
    run_tutti(plain).json();
    EXPECT_TRUE(contents_of(scratch / "out") == from_cache);

    for (const auto& [file, time] : entries()) fs::resize_file(file, 60);
    run_tutti(cached).json();
    EXPECT_TRUE(contents_of(scratch / "out") == from_cache);
    run_tutti(cached + Arguments{"--rules", example("reading/rules.txt")}).json();
    EXPECT_EQ(entries().size(), 7);
}

TEST(ReadCommand, IsTheSameOnAnyLayout) {
    const Scratch scratch;
    // Loose files are read by each rank, while an archive's papers are sent to it.
    const auto papers = write_papers(scratch, 6, 1000);
    const auto archive = scratch.write("more.zip", zip(read_files(papers)));
    expect_same_on_any_layout({"read", papers, archive, "-o", scratch / "out"}, scratch / "out");
}

TEST(ReadCommand, ResumesAfterASignal) {
    const Scratch scratch;
    const Arguments command{"read",         write_papers(scratch, 40, 1000), "--threads", "1", "-o",
                            scratch / "out"};
    const Running running(Arguments{program_path()} + command);
    const auto has_a_part = [&] {
        std::error_code absent;
        return std::ranges::any_of(
            fs::recursive_directory_iterator(scratch / "out", absent),
            [](const auto& entry) { return entry.path().extension() == ".papers"; });
    };
    while (running.is_alive() && !has_a_part()) {
        std::this_thread::sleep_for(std::chrono::milliseconds(2));
    }
    running.send(SIGTERM);
    ASSERT_THAT(running.wait().err, HasSubstr("run the same command again"));
    ASSERT_EQ(run_tutti(command).status, 0);
    const auto resumed = contents_of(scratch / "out");
    fs::remove_all(scratch / "out");
    ASSERT_EQ(run_tutti(command).status, 0);
    EXPECT_TRUE(contents_of(scratch / "out") == resumed);
}

TEST(ReadCommand, ReadsAllReferencePapers) {
    REQUIRE_REFERENCE_DATA();
    const Scratch scratch;
    const auto run =
        run_tutti(Arguments{"read", reference("reading/papers"), "-o", scratch / "out", "--json"} +
                  reading_resources());
    EXPECT_EQ(run.json()["documents"], 25 + 9 + 110);
    EXPECT_EQ(run.json()["failed"], 0);
    EXPECT_THAT(said_at(scratch / "out"), Contains("EGF activates EGFR"));
}

TEST(ReadCommand, MeetsTheReferenceSentences) {
    REQUIRE_REFERENCE_DATA();
    EXPECT_GE(score_test_sentences().expectations.percent(), 97);
    const auto judged = score_judged_sentences(true);
    EXPECT_GE(judged.right_kept.percent(), 76);
    EXPECT_LE(judged.wrong_repeated.percent(), 20);
}

}  // namespace
}  // namespace tutti::testing
