#include <set>

#include "base/core/collections.hpp"
#include "base/core/name_key.hpp"
#include "features/extend/mapping_file.hpp"
#include "features/extend/method/edge_choice.hpp"
#include "knowledge/io/event_file.hpp"
#include "knowledge/resources/resources.hpp"
#include "support/expect.hpp"

namespace tutti::testing {
namespace {

TEST(Matching, GoesByVariableThenNameThenIdAndNeverByPrefix) {
    const auto model = model_from(
        "Fas;;;2;0;;;;;P1\nFasL;;;2;0;;;;;P2\nAKT_OFF;;;2;0;;;;AKT1;P3\nAKTp;;;2;0;;;;AKT1;P3\n"
        "Family;;;2;0;;;;;P3, P4\nTGFBETA;;;2;0\nOld_ext;;;2;0\nv_EGFR;;;2;0\n",
        "Element Name;Element IDs");
    const auto match = [&](const std::string& name, const std::string& id) {
        const Vocabulary none;
        const auto found = Matcher(model, none).find({name, "", id}).elements;
        return found.empty() ? "new" : model[found.front()].variable;
    };
    EXPECT_EQ(match("FASL", "P1"), "FasL");
    EXPECT_EQ(match("TGF-β", ""), "TGFBETA");
    EXPECT_EQ(match("Akt1", ""), "AKTp");
    EXPECT_EQ(match("PKB", "p3"), "AKTp");
    EXPECT_EQ(match("Other", "P4"), "Family");
    EXPECT_EQ(match("old", ""), "Old_ext");
    EXPECT_EQ(match("Fa", ""), "new");
    EXPECT_EQ(match("VEGFR", ""), "new");
    EXPECT_EQ(match("v_EGFR", ""), "v_EGFR");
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
    EXPECT_EQ(graph.links[0].support(), 0.75);
}

TEST(Matching, NeverAddsAnEntityThatWasNotNamed) {
    auto graph = match_events(model_from("A;;;2;0\nB;;;2;0\nUnknown;;;2;0\n"),
                              events_from("A,NONE,+\nnone,B,+\nA,unknown,+\n"), {});
    EXPECT_EQ(std::ranges::count(graph.links, Standing::unnamed, &Link::standing), 2);
    EXPECT_THAT(choose_edges(graph, {}, {}, Contradictions::use).usable,
                ElementsAre(Edge{ElementId(2), Sign::positive, ElementId(0)}));
}

TEST(Matching, SetsAsideASignThatThreeTimesAsManyPapersDeny) {
    auto graph = match_events(model_from("A;;;2;0\nB;;;2;0\nC;;;2;0\n"),
                              events_from("A,B,+,1;2;3\nA,B,-,4\nA,C,+,1;2;3\nA,C,-,4;5\n"), {});
    const auto usable = choose_edges(graph, {}, {}, Contradictions::set_aside).usable;
    EXPECT_EQ(usable.size(), 3);
    EXPECT_EQ(std::ranges::count(usable, Edge{ElementId(1), Sign::negative, ElementId(0)}), 0);
    EXPECT_EQ(choose_edges(graph, {}, {}, Contradictions::use).usable.size(), 4);
}

TEST(Matching, KnowsSynonymsAndFamiliesAndYieldsToTheUser) {
    const auto model =
        model_from("JAK;;;2;0\nFasL;;;2;0\nNFkB;;;2;0\nAKT1;;;2;0\nAKT2;;;2;0\nP2;;;2;0\n");
    Vocabulary vocabulary{read_name_mapping({"n.csv", "name,variable\nJAK3,p2\nJak,new\n"}, model)};
    const std::array files{
        "hgnc_id\tsymbol\taliases\tuniprot_ids\n1\tFASLG\tFasL|"
        "CD178\tP48023\n2\tJAK2\n3\tJAK3\n4\tAKT1\n5\tAKT2\n6\tFOXO3\tFOXO3A\n",
        "HGNC,JAK2,isa,FPLX,JAK\nHGNC,JAK3,isa,FPLX,JAK\nHGNC,AKT1,isa,FPLX,AKT\nHGNC,AKT2,isa,"
        "FPLX,AKT\n",
        "PKB,FPLX,AKT\n"};
    const Scratch scratch;
    vocabulary.ontology = open_resources({scratch.write("hgnc.tsv", files[0]),
                                          scratch.write("relations.csv", files[1]),
                                          scratch.write("grounding_map.csv", files[2])});

    std::vector<Event> events;
    for (const auto* name : {"CD178", "Jak2", "JAK3", "Jak", "NF-κB", "PKB", "Foxo3a", "FOXO3"}) {
        events.push_back({{name}, {"ligand", "", "P48023"}});
    }
    const auto graph = match_events(model, events, {}, vocabulary);
    EXPECT_THAT(
        mapped(graph.matches,
               [&](const NameMatch& match) {
                   return match.entity.name + "=" + graph.family[match.element].variable +
                          (match.rivals.empty() ? "" : "?");
               }),
        UnorderedElementsAre("CD178=FasL", "ligand=FasL", "Jak2=JAK", "JAK3=P2", "Jak=JAK_ext",
                             "NF-κB=NFkB", "PKB=AKT1?", "Foxo3a=FOXO3_ext", "FOXO3=FOXO3_ext"));
}

TEST(Matching, ClassesEventsAgainstTheModel) {
    // The long way from A to D is all positive, and the short way is negative.
    const auto model = model_from(
        "A;;;2;0;;;;nucleus\nB;A;;2;0\nC;B;;2;0;;;;;I\nE;C;;2;0\nD;E;B;2;0\nLone;;;2;0\n",
        "Compartment;Positive Connection Type List");
    for (const auto& [row, expected] : std::vector<std::pair<std::string, std::string>>{
             {"A,B,+,D", "corroboration"},
             {"A,B,+,I", "indirect corroboration"},
             {"B,C,+,D", "specification"},
             {"A,B,+,D,cytoplasm", "attribute contradiction"},
             {"A,B,-", "sign contradiction"},
             {"B,A,+", "direction mismatch"},
             {"C,B,+", "direction contradiction"},
             {"A,A,+", "self-regulation"},
             {"A,D,-", "path corroboration"},
             {"A,D,+", "path mismatch"},
             {"A,D,+,D", "internal extension"},
             {"D,A,+", "path mismatch"},
             {"A,Lone,+", "internal extension"},
             {"A,New,+", "hanging extension"},
             {"Other,New,+", "full extension"}}) {
        const auto events =
            read_events(
                {"e.csv", "Regulator,Regulated,Sign,Connection Type,Regulator Compartment\n" + row})
                .events;
        EXPECT_EQ(name_of(match_events(model, events, {}).links.at(0).kind), expected) << row;
    }
}

TEST(Matching, NoticesListsThatLookReversed) {
    REQUIRE_REFERENCE_DATA();
    for (const auto& [study, file, reversed] : {std::tuple{"tcell", "events.csv", false},
                                                {"tlgl", "events_1.csv", true},
                                                {"tlgl", "events_3.csv", true},
                                                {"pcc", "events.csv", true}}) {
        const auto model = model_at(reference("extension") / study / "baseline.xlsx");
        auto events = read_events(file_at(reference("extension") / study / file)).events;
        EXPECT_EQ(match_events(model, events, {}).direction.looks_reversed(), reversed)
            << study << file;
        reverse_events(events);
        EXPECT_FALSE(reversed && match_events(model, events, {}).direction.looks_reversed())
            << study << file;
    }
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
