#include <fmt/core.h>

#include <nlohmann/json.hpp>
#include <set>

#include "base/core/text.hpp"
#include "knowledge/io/indra_json.hpp"
#include "knowledge/io/statement_file.hpp"
#include "knowledge/resources/resources.hpp"
#include "knowledge/statement_key.hpp"
#include "support/layouts.hpp"
#include "support/statements.hpp"

namespace tutti::testing {
namespace {

using Texts = std::multiset<std::string>;

Texts joined_rows(const std::vector<Record>& rows,
                  const std::function<std::string(const Record&)>& text_of) {
    Texts texts;
    for (const auto& row : rows) texts.insert(text_of(row));
    return texts;
}

/// INDRA takes the gene PDK1 for PDPK1, and the chemical ROS for ROS1. We keep both, as
/// grounding_test.cpp shows. Given INDRA's ids for these two, all else must agree.
std::string regrounded_as_indra(const fs::path& input) {
    const auto given = unpack(file_at(input)).front().bytes;
    const std::map<std::string, std::string> proteins{{"PDK1", "O15530"}, {"ROS", "P08922"}};
    const std::function<void(nlohmann::json&)> reground = [&](nlohmann::json& value) {
        if (!value.is_structured()) return;
        const auto found = proteins.find(value.contains("TEXT") && value["TEXT"].is_string()
                                             ? value["TEXT"].get<std::string>()
                                             : "");
        if (found != proteins.end()) value = {{"TEXT", found->first}, {"UP", found->second}};
        for (auto& part : value) reground(part);
    };
    std::string lines;
    for (const auto line : split(given, "\n")) {
        auto statement = nlohmann::json::parse(line);
        reground(statement);
        lines += statement.dump() + '\n';
    }
    return lines;
}

/// One of INDRA's results, which name a statement by the first of its duplicates in the input.
class AgainstIndra : public ::testing::TestWithParam<const char*> {
protected:
    static std::vector<Record> expected(const std::string& kind) {
        for (const auto* ending : {"", ".gz"}) {
            const auto path =
                reference(fmt::format("assembly/expected/{}.{}.tsv{}", GetParam(), kind, ending));
            if (!fs::exists(path)) continue;
            return records(Scratch().write("table.tsv", unpack(file_at(path)).front().bytes));
        }
        return {};
    }

    static bool has_quirks() { return std::string_view(GetParam()).starts_with("corner"); }
    /// The statements on which INDRA is known to be wrong.
    static bool is_quirk(const std::string& group) {
        return has_quirks() && is_one_of(group, {"19", "20", "22", "24", "44", "45", "68", "69"});
    }

    void compare_groups() {
        const std::map<std::string, std::string> reasons{
            {"hypotheses", "hypothesis"}, {"grounding", "ignored_text"}, {"grounded", "ungrounded"},
            {"genes", "not_gene"},        {"human", "not_human"},        {"sites", "site"}};
        const auto fates = records(scratch / "out/fates.tsv");
        const auto wanted = expected("groups");
        ASSERT_EQ(fates.size(), wanted.size());
        for (std::size_t i = 0; i < fates.size(); ++i) {
            const auto& hash = fates[i].at("hash");
            const auto group = hash.empty()
                                   ? "dropped:" + reasons.at(fates[i].at("dropped_by"))
                                   : groups.try_emplace(hash, std::to_string(i)).first->second;
            EXPECT_TRUE(group == wanted[i].at("group") || is_quirk(std::to_string(i))) << i;
        }
    }

    void compare_statements() {
        std::map<std::string, Record> ours;
        for (auto& row : records(scratch / "out/statements.tsv")) {
            ours[groups.at(row["hash"])] = row;
        }
        std::map<std::string, double> beliefs;
        const auto lines = file_at(scratch / "out/statements.jsonl").bytes;
        for (const auto line : split(lines, "\n")) {
            const auto statement = parse_statement(line);
            beliefs[groups.at(std::to_string(matches_hash(statement)))] =
                statement.belief.value_or(-1);
        }
        for (auto& row : expected("unique")) {
            if (is_quirk(row["group"])) continue;
            auto& own = ours[row["group"]];
            EXPECT_TRUE(row["matches_hash"].empty() || row["matches_hash"] == own["hash"])
                << row["group"];
            EXPECT_EQ(own["mentions"], row["n_evidence"]);
            EXPECT_EQ(own["top_level"] == "yes", row["top_level"] == "1");
            EXPECT_NEAR(beliefs[row["group"]], std::stod(row["belief"]), 1e-9);
            EXPECT_NEAR(std::stod(own["own_belief"]), std::stod(row["belief_own"]), 1e-6);
        }
    }

    void compare_relations() {
        auto refinements = joined_rows(expected("refinements"), [](const Record& row) {
            return row.at("specific") + '>' + row.at("general");
        });
        if (has_quirks()) refinements.insert({"21>22", "23>24"});
        if (std::string_view(GetParam()) == "corner_cases.pipeline") refinements.insert("68>69");
        EXPECT_TRUE(refinements ==
                    joined_rows(records(scratch / "out/refinements.tsv"), [&](const Record& row) {
                        return groups.at(row.at("specific")) + '>' + groups.at(row.at("general"));
                    }));
        const auto unordered = [](const std::string& a, const std::string& b) {
            return std::min(a, b) + ' ' + std::max(a, b);
        };
        if (const auto wanted = expected("contradictions"); !wanted.empty()) {
            EXPECT_EQ(
                joined_rows(wanted,
                            [&](const Record& row) {
                                return unordered(row.at("group_a"), row.at("group_b"));
                            }),
                joined_rows(records(scratch / "out/contradictions.tsv"), [&](const Record& row) {
                    return unordered(groups.at(row.at("positive")), groups.at(row.at("negative")));
                }));
        }
        if (const auto wanted = expected("signed_edges"); !wanted.empty()) {
            EXPECT_EQ(joined_rows(wanted,
                                  [](const Record& row) {
                                      return row.at("source") + row.at("sign") + row.at("target") +
                                             row.at("n_statements");
                                  }),
                      joined_rows(records(scratch / "out/signed_edges.tsv"), [](const Record& row) {
                          return row.at("source") + (row.at("sign") == "positive" ? '+' : '-') +
                                 row.at("target") + row.at("statements");
                      }));
        }
    }

    Scratch scratch;
    std::map<std::string, std::string> groups;
};

TEST_P(AgainstIndra, GivesItsResultsAndThenChangesNothing) {
    REQUIRE_REFERENCE_DATA();
    const fs::path name = GetParam();
    Arguments options{"--resources", reference("assembly"), "--belief", "indra", "--trace",
                      "--json"};
    if (name.extension() == ".plain") options.emplace_back("--plain");
    const auto files = list_files(reference("assembly/statements"));
    auto input = *std::ranges::find_if(files, [&](const fs::path& file) {
        return file.filename().string().starts_with(name.stem().string());
    });
    if (name == "reach_raw.pipeline") input = scratch.write("in.jsonl", regrounded_as_indra(input));
    run_tutti(Arguments{"assemble", input, "-o", scratch / "out"} + options).json();
    compare_groups();
    compare_statements();
    compare_relations();

    run_tutti(Arguments{"assemble", scratch / "out", "-o", scratch / "again"} + options).json();
    EXPECT_TRUE(file_at(scratch / "out/statements.jsonl").bytes ==
                file_at(scratch / "again/statements.jsonl").bytes);
}

INSTANTIATE_TEST_SUITE_P(Assemble, AgainstIndra,
                         ::testing::Values("corner_cases.plain", "corner_cases.pipeline",
                                           "signor.plain", "signor.pipeline", "reach_raw.plain",
                                           "reach_raw.pipeline", "benchmark_raw.plain",
                                           "benchmark_raw.pipeline", "benchmark_assembled.plain",
                                           "indra_db.plain"));

Texts statements_in(const std::vector<fs::path>& files, const Ontology& ontology) {
    Texts texts;
    const auto take = [&](const Statement& statement, std::size_t /*line*/) {
        const auto& evidence = statement.evidence.at(0);
        texts.insert(fmt::format("{} {} {} {} {}", type_name(statement),
                                 uuid_of(statement_key(statement)), evidence.source, evidence.pmid,
                                 evidence.text));
    };
    for (const auto& group : group_statement_files(files)) {
        cut_into_blocks(group, [&](const StatementBlock& block) {
            parse_block(block, ontology,
                        {take, [](std::size_t /*line*/, const std::string& /*reason*/) {}});
        });
    }
    return texts;
}

TEST(StatementFormats, GiveTheStatementsThatIndraReadsFromThem) {
    REQUIRE_REFERENCE_DATA();
    const auto ontology = open_resources({reference("assembly")});
    for (const auto& [start, result] :
         {std::pair{"biogrid", "biogrid"}, {"signor", "signor"}, {"PMC", "fries_PMC3375464"}}) {
        std::vector<fs::path> files;
        for (const auto& file : list_files(reference("assembly/formats"))) {
            if (file.filename().string().starts_with(start)) files.push_back(file);
        }
        const auto ours = statements_in(files, ontology);
        const auto theirs = statements_in(
            {reference(fmt::format("assembly/expected/format_{}.jsonl.gz", result))}, ontology);
        std::vector<std::string> differences;
        std::ranges::set_symmetric_difference(ours, theirs, std::back_inserter(differences));
        EXPECT_GT(theirs.size(), 20U);
        EXPECT_THAT(differences, IsEmpty()) << start;
    }
}

class Assembling : public ::testing::Test {
protected:
    Finished assemble(const std::string& name, const std::string& contents,
                      const Arguments& options = {}) {
        return run_tutti(
            Arguments{"assemble", scratch.write(name, contents), "--json", "-o", scratch / "out"} +
            options);
    }

    Texts column(const std::string& table, const std::string& name) {
        return joined_rows(records(scratch / ("out/" + table + ".tsv")),
                           [&](const Record& row) { return row.at(name); });
    }

    Scratch scratch;
};

TEST_F(Assembling, TakesFilesAsPeopleSaveThem) {
    const auto a = statement_line("Activation", "A", "B");
    const auto b = statement_line("Inhibition", "A", "C");
    const Texts both{"A activates B", "A inhibits C"};
    for (const auto& [name, text] : std::vector<std::pair<std::string, std::string>>{
             {"a.jsonl", "\xEF\xBB\xBF" + a + "\r\n\r\n" + b},
             {"a.json", a + b},
             {"a.txt", "[\n" + a + ',' + b + ']'},
             {"a.json", "{\n\"statements\": {\"1\": " + a + ", \"2\": " + b + "}}"},
             {"a.sif", "A 1 B\nA  -1  C\n"},
             {"a.jsonl", std::string(trim(a)) + ",\n" + std::string(trim(b)) + " ,\r\n"},
             {"a.jsonl", a + '\r' + b + '\r'},
             {"a.sif", "source\tinteraction\ttarget\tfrom\nA\t1\tB\tKEGG\nA\t-1\tC\tKEGG\n"},
             {"a.sif", "Gene A\tsign\tGene B\tfrom\nA\t1\tB\tKEGG\nA\t-1\tC\tKEGG\n"},
             {"a.txt", "A\tactivates\tB\r\n\r\nA\tInhibits\tC"},
             {"a.csv",
              "My list\n\nRegulator Name;Regulated Name;Sign\nA;B;Positive\nA;C;negative\n"}}) {
        EXPECT_EQ(assemble(name, text).json()["rejected"], 0) << text;
        EXPECT_EQ(column("statements", "statement"), both) << text;
    }
    EXPECT_EQ(assemble("t.tsv", "A\tB\t\"Activation\"\t1;2\t7\nA\tC\t\"Unknown\"\t3\n")
                  .json()["mentions"],
              2);
    EXPECT_EQ(column("statements", "statement"), Texts{"A increases the amount of B"});
}

TEST(IndraJson, WritesEveryControlCharacterSoThatItReadsBack) {
    auto statement = parse_statement(statement_line("Activation", "A", "B"));
    for (char control = 1; control < ' '; ++control) {
        const auto text = std::string(40, 'a') + control + std::string(40, 'b');
        statement.evidence = {{.source = "reach", .text = text}};
        EXPECT_EQ(parse_statement(indra_json_line(statement)).evidence.at(0).text, text);
    }
}

TEST_F(Assembling, TakesEveryTargetOfALineOfCytoscape) {
    assemble("a.sif", "A activates B C\nB inhibits D 0.5\n").json();
    EXPECT_EQ(column("statements", "statement"),
              (Texts{"A activates B", "A activates C", "B inhibits D"}));
}

TEST_F(Assembling, RejectsEventsWithAnEndThatWasNotNamed) {
    const auto json =
        assemble("a.csv", "Regulator Name,Regulated Name,Sign\nA,NONE,+\nA,B,+\n").json();
    EXPECT_EQ(json["rejected"], 1);
    EXPECT_EQ(column("statements", "statement"), Texts{"A activates B"});
}

TEST_F(Assembling, ListsWhatItRejectsWithLineAndReason) {
    // Long enough to be read in several ranges, and in several blocks as one array.
    std::string filler;
    for (int i = 0; i < 12'000; ++i) filler += statement_line("Activation", "A", "B");
    const std::string bad =
        "{\"type\":\"Influence\"}\n{\"type\":\"Activation\",\"obj\":{\"name\":\"B\"}}\n";
    for (const auto& text : {filler + bad + "{\"type\":", "[" + filler + bad + "{\"type\":"}) {
        const auto json = assemble("a.json", text).json();
        EXPECT_EQ(json["raw"], 12'000);
        EXPECT_EQ(json["mentions"], 1);
        EXPECT_EQ(column("rejected", "line"), (Texts{"12001", "12002", "12003"}));
        EXPECT_TRUE(column("rejected", "reason").contains("Activation without 'subj'"));
    }
    const auto refused = assemble("a.json", bad);
    EXPECT_EQ(refused.status, 2);
    EXPECT_THAT(refused.err, AllOf(HasSubstr("line 1"), HasSubstr("no biological type")));
}

TEST_F(Assembling, ASentenceRepeatedInOnePaperIsNoNewEvidence) {
    const auto belief_with = [&](const std::string& paper, const std::string& model) {
        const auto second =
            fmt::format(R"({{"source_api":"reach","pmid":"{}","text":"a  activates b ."}})", paper);
        return assemble(
                   "a.jsonl",
                   statement_line(
                       "Activation", "A", "B",
                       R"({"source_api":"reach","pmid":"1","text":"A activates B."},)" + second),
                   {"--belief", model})
            .json()["belief_sum"]
            .get<double>();
    };
    EXPECT_NEAR(belief_with("1", "calibrated"), 0.473, 0.001);
    EXPECT_NEAR(belief_with("2", "calibrated"), 0.641, 0.001);
    EXPECT_NEAR(belief_with("1", "indra"), 0.86, 1e-12);
    EXPECT_NEAR(belief_with("1", "indra-paper"), 0.8645, 1e-12);
}

TEST_F(Assembling, StepsCanBeSwitchedAndThoseLeftOutAreNamed) {
    const auto text = file_at(source_file("configs/assembly/statements.jsonl")).bytes;
    EXPECT_THAT(assemble("a.jsonl", text).json()["left_out"].dump(),
                AllOf(HasSubstr("grounding"), HasSubstr("sites")));
    const auto unique = [&](const Arguments& options) {
        return assemble(
                   "a.jsonl", text,
                   options + Arguments{"--resources", source_file("configs/assembly/resources")})
            .json()["unique"];
    };
    EXPECT_EQ(unique({}), 4);
    EXPECT_EQ(unique({"--skip", "hypotheses,duplicates"}), 6);
    EXPECT_EQ(unique({"--also", "top-level"}), 3);
    EXPECT_EQ(unique({"--also", "families"}), 2);
    EXPECT_EQ(unique({"--min-belief", "0.9"}), 2);
    EXPECT_THAT(assemble("a.jsonl", text, {"--skip", "site"}).err,
                HasSubstr("did you mean 'sites'"));
}

TEST_F(Assembling, CurationsDropTheWrongAndConfirmTheRight) {
    const auto right = statement_line(
        "Activation", "A", "B",
        R"({"source_api":"reach","text":"Yes."},{"source_api":"reach","text":"No."})");
    const auto wrong = statement_line("Inhibition", "A", "B");
    const auto statement = parse_statement(right);
    const auto table = fmt::format(
        "stmt_hash,source_hash,tag\n{0},{1},Correct\n{0},{2},grounding\n{3},,polarity\n",
        matches_hash(statement), source_hash(statement.evidence[0]),
        source_hash(statement.evidence[1]), matches_hash(parse_statement(wrong)));
    const auto json =
        assemble("a.jsonl", right + wrong, {"--curations", scratch.write("c.csv", table)}).json();
    EXPECT_EQ(json["unique"], 1);
    EXPECT_EQ(json["mentions"], 1);
    EXPECT_EQ(json["belief_sum"], 1);
}

TEST_F(Assembling, ExtendTakesEachOutputAndItsBelief) {
    assemble("a.jsonl",
             statement_line("Activation", "RAS", "ERK") +
                 statement_line("Inhibition", "AKT", "BAD", R"({"source_api":"signor"})"))
        .json();
    const auto added = [&](const std::string& events, const std::string& least) {
        return run_tutti({"extend", "--model", example("egfr/model.csv"), "--properties",
                          example("egfr/properties.tsv"), "--events", scratch / events,
                          "--min-belief", least, "--json", "-o", scratch / "extended"})
            .json()["best"]["added"]
            .size();
    };
    for (const auto* events : {"out", "out/interactions.csv", "out/network.sif"}) {
        EXPECT_EQ(added(events, "0"), 2U) << events;
    }
    for (const auto* events : {"out", "out/interactions.csv", "a.jsonl"}) {
        EXPECT_EQ(added(events, "0.9"), 1U) << events;
    }
}

TEST_F(Assembling, IsTheSameOnAnyLayout) {
    generate_corpus(scratch / "in", 3000);
    const auto packed = scratch.write("more.zip", zip({file_at(scratch / "in/statements.jsonl")}));
    expect_same_on_any_layout({"assemble", scratch / "in/statements.jsonl", packed,
                               scratch.write("a.sif", "G1\t1\tG2\nG1\tx\tG2\n"), "--resources",
                               scratch / "in/resources", "--trace", "-o", scratch / "out"},
                              scratch / "out");
}

}  // namespace
}  // namespace tutti::testing
