#include <nlohmann/json.hpp>

#include "support/expect.hpp"
#include "support/program.hpp"

namespace tutti::testing {
namespace {

const Arguments as_json{"--json"};
const Arguments egfr{"--model", example("egfr/model.csv")};

std::vector<std::string> added_edges(const nlohmann::json& answer) {
    std::vector<std::string> edges;
    for (const auto& edge : answer["best"]["added"]) {
        edges.push_back(edge["regulator"].get<std::string>() +
                        (edge["sign"] == "positive" ? " -> " : " -| ") +
                        edge["target"].get<std::string>());
    }
    return edges;
}

TEST(Extend, ClosesTheGapsOfTheExample) {
    const Scratch scratch;
    const auto run = run_tutti(extend_example(scratch / "out") + as_json);
    const auto answer = run.json();
    EXPECT_THAT(added_edges(answer),
                UnorderedElementsAre("RAF -> MEK_ext", "MEK_ext -> ERK", "AKT -| BAD"));
    EXPECT_EQ(answer["best"]["average_error"], 0);
    EXPECT_EQ(answer["skipped_events"], 1);
    EXPECT_EQ(records(scratch / "out/skipped_events.tsv").at(0)["row"], "23");
    EXPECT_EQ(records(scratch / "out/candidates.tsv").size(), answer["candidates"]);
    EXPECT_THAT(
        file_at(answer["best"]["model"]).bytes,
        HasSubstr("ERK,protein family,ERK,MEK_ext,,2,0,0,0,gap: nothing links RAF to ERK\n"));
}

TEST(Extend, RecordsWhatItTakesToRepeatIt) {
    const Scratch scratch;
    ASSERT_EQ(
        run_tutti(extend_example(scratch / "out") + Arguments{"--seed", "42", "--max-edges", "7"})
            .status,
        0);
    const auto dump = [&](const char* kind, const char* name) {
        return run_command({"h5dump", kind, name, scratch / "out/results.h5"}).out;
    };
    EXPECT_THAT(dump("-a", "format_version"), HasSubstr("(0): 1"));
    EXPECT_THAT(dump("-a", "seed"), HasSubstr("(0): 42"));
    EXPECT_THAT(dump("-a", "options/max-edges"), HasSubstr("\"7\""));
    EXPECT_THAT(dump("-a", "options/method"), HasSubstr("\"search\""));
    EXPECT_THAT(dump("-d", "inputs/sha256"),
                HasSubstr(run_command({"sha256sum", example("egfr/model.csv")}).out.substr(0, 64)));
    EXPECT_THAT(dump("-d", "added_edges/regulator"), HasSubstr("\"MEK_ext\""));
}

TEST(Extend, WorksOnBnetAndSbmlQualAndWritesThemBack) {
    const Scratch scratch;
    const auto bnet = scratch.write("m.bnet", "v_EGF, v_EGF\nv_RAS, v_EGF\nv_ERK, 0\n");
    ASSERT_EQ(run_tutti({"convert", bnet, scratch / "m.sbml"}).status, 0);
    const auto events = scratch.write(
        "e.csv", "Regulator Name,Regulated Name,Sign\nMEK,Ras,+\nErk,MEK,+\nERK,=evil(),-\n");
    const auto properties = scratch.write(
        "p.csv", "element,level,perturbations\nERK,1,EGF=1\nERK,0,EGF=0\nMEK,1,EGF=1\n");
    for (const std::string ending : {".bnet", ".sbml"}) {
        const auto answer = run_tutti({"extend", "--model", scratch / ("m" + ending), "--events",
                                       events, "--swap-events", "--properties", properties, "-o",
                                       scratch / "out", "--json"})
                                .json();
        EXPECT_THAT(added_edges(answer), UnorderedElementsAre("v_RAS -> MEK", "MEK -> v_ERK"));
        EXPECT_NEAR(answer["baseline"]["average_error"], 2.0 / 3, 1e-9);
        EXPECT_EQ(answer["best"]["model"], (scratch / ("out/extended_model" + ending)).string());
        EXPECT_EQ(run_tutti({"check", "--model", answer["best"]["model"], "--properties",
                             properties, "--json"})
                      .json()["average_error"],
                  0);
    }
    EXPECT_THAT(file_at(scratch / "out/name_matches.tsv").bytes, HasSubstr("\n'=evil()\t"));
}

TEST(Extend, NeedsNoPropertiesForClarinetAndComparesWithAGoldModel) {
    const Scratch scratch;
    const auto events =
        scratch.write("e.csv",
                      "Regulator,Regulated,Sign,Paper IDs,Statements\nRAF,ERK,+,1,=RAF binds "
                      "ERK.\nRAS,RAF,+,1\nAKT,MYC,-,1\n");
    const auto command =
        Arguments{"extend",
                  "--events",
                  events,
                  "-o",
                  scratch / "out",
                  "--json",
                  "--gold",
                  scratch.write("gold.bnet", "v_RAF, v_RAS\nv_ERK, v_RAF\nv_MYC, v_AKT\n")} +
        egfr;
    EXPECT_THAT(run_tutti(command).err, HasSubstr("give --properties"));
    const auto answer = run_tutti(command + Arguments{"--method", "clarinet"}).json();
    EXPECT_THAT(added_edges(answer), ElementsAre("RAF -> ERK", "AKT -| MYC"));
    EXPECT_EQ(answer["gold"]["event_precision"], 2.0 / 3);
    EXPECT_EQ(answer["gold"]["event_recall"], 1);
    EXPECT_EQ(records(scratch / "out/added_edges.tsv").at(0)["sentences"], "'=RAF binds ERK.");
}

TEST(Extend, AFailedRunLeavesEarlierResultsWhole) {
    const Scratch scratch;
    const auto out = scratch / "out";
    ASSERT_EQ(run_tutti(extend_example(out)).status, 0);
    const auto snapshot = [&] {
        return run_command({"sh", "-c", "cd \"$0\" && sha256sum -- *", out}).out;
    };
    const auto before = snapshot();

    // The limit on file size lets the tables through and stops results.h5, as a full disk would.
    const auto full = run_command(
        Arguments{"sh", "-c", "trap '' XFSZ; ulimit -f 40; exec \"$@\"", "sh", program_path()} +
        extend_example(out) + Arguments{"--max-edges", "1"});
    EXPECT_EQ(full.status, 1);
    EXPECT_THAT(full.err, HasSubstr("could not write"));

    auto onto_input = extend_example(out);
    onto_input[2] = out / "extended_model.csv";
    EXPECT_THAT(run_tutti(onto_input).err, HasSubstr("a result would overwrite it"));
    EXPECT_EQ(snapshot(), before);
}

TEST(Commands, RefuseAFileThatOnlyBeginsLikeGzip) {
    const Scratch scratch;
    const auto refused =
        run_tutti({"assemble", scratch.write("s.csv", "\x1f\x8bTITYA;TYPEA;IDA\nA;protein;P1\n"),
                   "-o", scratch / "out"});
    EXPECT_EQ(refused.status, 2);
    EXPECT_THAT(refused.err, HasSubstr("s.csv: is damaged"));
}

TEST(Commands, PassOverARowOfTotalsBelowCurations) {
    const Scratch scratch;
    const auto summed = scratch.write(
        "c.csv", file_at(example("assembly/curations.csv")).bytes + "Total,15,104,160\n");
    EXPECT_THAT(run_tutti({"belief", "fit", summed, "-o", scratch / "out"}).out,
                HasSubstr(" 160 curated statements"));
}

TEST(Commands, ExitWithTwoAndSayWhatToMend) {
    const Scratch scratch;
    const auto model = scratch.write("m.csv", "Variable,Positive,Negative\nA,B,\n");
    auto no_sign = extend_example(scratch / "out");
    no_sign[4] = scratch.write("e.csv", "Regulator Name,Regulated Name\nA,B\n");
    for (const auto& [arguments, complaint] : std::vector<std::pair<Arguments, std::string>>{
             {no_sign, "e.csv, row 1: the column 'Sign' is missing; add it"},
             {{"check", "--model", model, "--formula", "true"},
              "m.csv, row 2, column 'Positive': at position 1"},
             {Arguments{"check", "--formula", "F[5](ERK=1)"} + egfr, "--formula: at position 9"},
             {Arguments{"check", "--formula", "true", "--runs", "0"} + egfr,
              "--runs: '0' does not fit"},
             {Arguments{"check", "--formula", "true", "--seed", "-1"} + egfr, "--seed"},
             {Arguments{"check", "--formula", "true", "--scenario", "3"} + egfr, "no scenario '3'"},
             {Arguments{"check"} + egfr, "--properties or --formula"},
             {Arguments{"simulate", "--pin", "AKT=2", "-o", scratch / "out"} + egfr,
              "--pin: '2' is no level"},
             {Arguments{"simulate", "--scheme", "async", "-o", scratch / "out"} + egfr,
              "choose from ra, sync"},
             {Arguments{"simulate", "-o", model} + egfr, "cannot be the output folder"},
             {{"extend"}, "--model is required"},
             {{}, "name a command"}}) {
        const auto run = run_tutti(arguments);
        EXPECT_EQ(run.status, 2) << complaint;
        EXPECT_THAT(run.err, HasSubstr(complaint));
        EXPECT_EQ(run.out, "");
    }
    EXPECT_FALSE(fs::exists(scratch / "out"));
}

TEST(Commands, EachShowsAnExample) {
    for (const std::string command : {"extend", "check", "simulate", "screen", "convert", "run"}) {
        EXPECT_THAT(run_tutti({command, "--help"}).out, HasSubstr("Example:\n  tutti " + command));
    }
}

TEST(Check, SamplesAsItsTestSays) {
    const auto check = [](const Arguments& more) {
        return run_tutti(Arguments{"check", "--formula", "G[9](ERK==0)", "--json"} + egfr + more)
            .json()["properties"][0];
    };
    const auto sprt = check({"--test", "SPRT 0.9 1000 0.01"});
    EXPECT_EQ(sprt["accepted"], true);
    EXPECT_EQ(sprt["runs"], 311);  // ln 1000 / ln (0.91 / 0.89) = 310.8
    EXPECT_EQ(check({"--test", "SPRT 0.9 1000 0.01", "--runs", "1e3"})["runs"], 1000);
    EXPECT_EQ(check({"--test", "BEST 0.05 0.9 1 1"})["probability"], 22.0 / 23);
    EXPECT_EQ(check({"--pin", "erk=on"})["successes"], 0);
}

TEST(Simulate, WritesTrajectoriesThatCheckAsTheModelDoes) {
    const Scratch scratch;
    const auto simulate =
        Arguments{"simulate", "--scenario", "1", "--steps", "60", "--runs", "200", "--json"} + egfr;
    const Arguments formula{"--formula", "X[60](RAF==1)", "--json"};
    const auto direct =
        run_tutti(Arguments{"check", "--scenario", "1", "--runs", "200"} + egfr + formula)
            .json()["properties"][0];
    ASSERT_NEAR(direct["probability"], 0.5, 0.3);
    for (const std::string format : {"tsv", "dish1", "dish2"}) {
        const auto answer =
            run_tutti(simulate + Arguments{"--trajectories", "200", "--trace-format", format, "-o",
                                           scratch / format})
                .json();
        EXPECT_EQ(answer["final"]["RAF"], direct["probability"]);
        const Arguments traces{
            "check", "--traces",
            scratch / format / (format == "tsv" ? "trajectories.tsv" : "trajectories.txt")};
        EXPECT_EQ(run_tutti(traces + formula).json()["properties"][0]["successes"],
                  direct["successes"]);
        EXPECT_EQ(run_tutti(traces + Arguments{"--formula", "G[61](ERK==0)", "--json"})
                      .json()["properties"][0]["undecided"],
                  200);
    }

    const auto drawn =
        run_tutti(simulate + Arguments{"--trace-format", "dish7", "-o", scratch / "7"}).json();
    const auto replayed =
        run_tutti(simulate + Arguments{"--scheme", "fixed_updates", "--order",
                                       scratch / "7/trajectories.txt", "--seed", "5",
                                       "--trace-format", "dish3", "-o", scratch / "3"})
            .json();
    EXPECT_EQ(replayed["final"], drawn["final"]);
    EXPECT_THAT(file_at(scratch / "3/trajectories.txt").bytes,
                ::testing::StartsWith("Run #199\nFrequency Summary:\nAKT|2| 0 0 0"));
}

TEST(Screen, KeepsPropertyNamesAsText) {
    const Scratch scratch;
    const auto properties = scratch.write("p.csv", "name,scenario,element,level\n=<b>/&,1,RAF,1\n");
    const auto answer =
        run_tutti(Arguments{"screen", "--properties", properties, "-o", scratch / "out", "--json"} +
                  egfr)
            .json();
    EXPECT_EQ(answer["variants"], 28);
    EXPECT_EQ(answer["strongest"].size(), 6);
    EXPECT_EQ(records(scratch / "out/mutants.tsv").at(0).at("'=<b>/&"), "0");
    EXPECT_THAT(file_at(scratch / "out/heat_map.svg").bytes, HasSubstr(">=&lt;b&gt;/&amp;</text>"));
}

}  // namespace
}  // namespace tutti::testing
