#include <set>

#include "support/expect.hpp"
#include "tutti/core/collections.hpp"
#include "tutti/core/name_key.hpp"
#include "tutti/extend/event_graph.hpp"
#include "tutti/formats/event_file.hpp"

namespace tutti::testing {
namespace {

TEST(Matching, GoesByVariableThenNameThenIdAndNeverByPrefix) {
    const auto model = model_from(
        "Fas;;;2;0;;;;;P1\nFasL;;;2;0;;;;;P2\nAKT_OFF;;;2;0;;;;AKT1;P3\nAKTp;;;2;0;;;;AKT1;P3\n"
        "Family;;;2;0;;;;;P3, P4\nTGFBETA;;;2;0\nOld_ext;;;2;0\n",
        "Element Name;Element IDs");
    const auto match = [&](const std::string& name, const std::string& id) {
        const auto hit = Matcher(model).find({name, "", id});
        return hit ? model[hit->element].variable : "new";
    };
    EXPECT_EQ(match("FASL", "P1"), "FasL");
    EXPECT_EQ(match("TGF-β", ""), "TGFBETA");
    EXPECT_EQ(match("Akt1", ""), "AKTp");
    EXPECT_EQ(match("PKB", "p3"), "AKTp");
    EXPECT_EQ(match("Other", "P4"), "Family");
    EXPECT_EQ(match("old", ""), "Old_ext");
    EXPECT_EQ(match("Fa", ""), "new");
    EXPECT_EQ(match("Fas_ligand", ""), "new");
}

TEST(Matching, MergesSpellingsAndClassesEdges) {
    const auto graph = match_events(
        model_from("A;;;2;0\nB;!A;;2;0\n"),
        events_from(
            "A,B,negative\nA,B,positive\nB,b,positive\nFoxO3,A,positive,1\nFOXO-3,A,positive,2\n"),
        {});
    ASSERT_EQ(graph.family.newcomers.size(), 1);
    EXPECT_EQ(graph.family.newcomers[0].variable, "FOXO3_ext");
    EXPECT_THAT(mapped(graph.links, [](const Link& link) { return link.standing; }),
                ElementsAre(Standing::novel, Standing::contradiction, Standing::self_regulation,
                            Standing::known));
    EXPECT_EQ(graph.links[0].support(), 2);
}

TEST(Matching, GivesTheReferenceEdges) {
    REQUIRE_REFERENCE_DATA();
    for (const std::string study : {"tcell", "tlgl1", "tlgl2", "tlgl3", "pcc"}) {
        const auto folder = reference("literature/clarinet");
        const auto graph = match_events(
            model_at(folder / ((study.starts_with("tlgl") ? "tlgl" : study) + "_baseline.xlsx")),
            read_events(file_at(folder / (study + "_events.csv"))).events, {});
        std::map<std::string, std::size_t> ours;
        for (const auto& link : graph.links) {
            const auto& edge = link.edge;
            ours[graph.family[edge.regulator].variable + (edge.sign == Sign::positive ? "+" : "-") +
                 graph.family[edge.target].variable] = link.reports;
        }
        std::map<std::string, std::size_t> expected;
        for (auto& row : records(reference("literature/expected") / study / "rows_reference.tsv")) {
            ++expected[row["regulator"] + row["sign"] + row["regulated"]];
        }
        EXPECT_EQ(ours, expected) << study;
    }
}

}  // namespace
}  // namespace tutti::testing
