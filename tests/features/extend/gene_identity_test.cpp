#include "base/core/collections.hpp"
#include "base/core/gene_names.hpp"
#include "features/extend/mapping_file.hpp"
#include "features/extend/method/event_graph.hpp"
#include "knowledge/io/event_file.hpp"
#include "knowledge/resources/resources.hpp"
#include "support/expect.hpp"
#include "support/fault.hpp"

namespace tutti::testing {
namespace {

std::vector<std::string> edges_of(const FaultCase& fault, const std::string& model_file,
                                  const Vocabulary& vocabulary = {}) {
    const auto graph =
        match_events(model_at(fault / model_file),
                     read_events(file_at(fault / "events.csv")).events, {}, vocabulary);
    return mapped(graph.links, [&](const Link& link) {
        return graph.family[link.edge.regulator].variable + '>' +
               graph.family[link.edge.target].variable;
    });
}

/// The variable and the way in which it was found.
std::string match_of(const Model& model, const Entity& entity, const Vocabulary& vocabulary = {}) {
    const auto hit = Matcher(model, vocabulary).find(entity);
    if (hit.elements.empty()) return "new";
    return model[hit.elements[0]].variable + (is_loose(hit.by) ? " loosely" : "");
}

TEST(GeneIdentity, AGeneIsNotTheFamilyOfItsName) {
    const FaultCase fault("family-namesake");
    const Vocabulary vocabulary{{}, open_resources({fault / "res"})};
    EXPECT_THAT(edges_of(fault, "model.csv", vocabulary),
                UnorderedElementsAre("INSR_ext>AKT", "SRC_ext>STAT3"));
    const auto model = model_from("SRC;;;2;0\nIGF1R;;;2;0\n");
    EXPECT_EQ(match_of(model, {"FYN"}, vocabulary), "new");
    EXPECT_EQ(match_of(model, {"INSR"}, vocabulary), "new");
    EXPECT_EQ(match_of(model, {"INSR", "protein family"}, vocabulary), "IGF1R loosely");
}

TEST(GeneIdentity, AListOfNumbersNamesSeveralGenes) {
    const FaultCase fault("slash-names");
    EXPECT_THAT(edges_of(fault, "model.csv"),
                UnorderedElementsAre("CDK1>RB1", "CDK2>RB1", "MAPK1_3_ext>MYC"));
    fault.write("hgnc.tsv", "hgnc_id\tsymbol\n1\tCDK12\n2\tMAPK13\n");
    fault.write("relations.csv", "HGNC,CDK1,isa,FPLX,CDK1_2\n");
    const Vocabulary vocabulary{{}, open_resources({fault / "hgnc.tsv", fault / "relations.csv"})};
    const auto model = model_from("CDK12;;;2;0\nMAPK13;;;2;0\nERK1_2;;;2;0\nNKX25;;;2;0\n");
    for (const auto* name : {"CDK1/2", "CDK1_2", "Cdk1, 2", "MAPK1/3", "ERK12"}) {
        EXPECT_EQ(match_of(model, {name}), "new") << name;
        EXPECT_EQ(match_of(model, {name}, vocabulary), "new") << name;
    }
    EXPECT_EQ(match_of(model, {"Erk1/2"}), "ERK1_2 loosely");
    EXPECT_EQ(match_of(model, {"NKX2-5"}), "NKX25 loosely");
    EXPECT_THAT(listed_genes("Smad1/5/Smad8"), ElementsAre("Smad1", "Smad5", "Smad8"));
    EXPECT_THAT(listed_genes("PI3K/AKT"), IsEmpty());
}

TEST(GeneIdentity, AnExactNameBeatsAVariantInCase) {
    const FaultCase fault("case-variants");
    EXPECT_THAT(edges_of(fault, "model.bnet"), ElementsAre("MXL3>Out"));
    const auto model = model_at(fault / "model.bnet");
    const Vocabulary named{read_name_mapping(file_at(fault / "names.csv"), model)};
    EXPECT_THAT(edges_of(fault, "model.bnet", named), ElementsAre("MXL3>Out"));
    EXPECT_EQ(match_of(model, {"mxl3"}, named), "mxl3");
    EXPECT_EQ(match_of(model, {"MXL-3"}), "MXL3 loosely");
    EXPECT_EQ(match_of(model, {"mxl-3"}), "mxl3 loosely");
    const Vocabulary one_row{read_name_mapping({"n.csv", "name,variable\nmxl3,S\n"}, model)};
    EXPECT_EQ(match_of(model, {"MXL3"}, one_row), "MXL3");
}

TEST(GeneIdentity, IdsThatDisagreeForbidAMatch) {
    const auto model =
        model_from("PDK1;;;2;0;;;;;Q15118\nKinase;;;2;0;;;;;O15530\nMST1;;;2;0;;;;;P26927\n",
                   "Element Name;Element IDs");
    EXPECT_EQ(match_of(model, {"PDK1", "", "Q15118-2"}), "PDK1");
    EXPECT_EQ(match_of(model, {"PDK1", "", "O15530"}), "Kinase");
    EXPECT_EQ(match_of(model, {"MST1", "", "Q13043"}), "MST1 loosely");
    EXPECT_EQ(match_of(model, {"MST1", "", "PF00069"}), "MST1");

    const Scratch scratch;
    const auto genes = scratch.write(
        "hgnc.tsv",
        "hgnc_id\tsymbol\taliases\tuniprot_ids\n1\tMST1\t\tP26927\n2\tSTK4\tMST1\tQ13043\n");
    const Vocabulary vocabulary{{}, open_resources({genes})};
    EXPECT_EQ(match_of(model, {"MST1", "", "HGNC:2"}, vocabulary), "new");
    EXPECT_EQ(match_of(model, {"MST1", "", "Q13043"}, vocabulary), "new");
    const auto miscopied =
        model_from("STK4;;;2;0;;;;;P26927, P00000\n", "Element Name;Element IDs");
    EXPECT_EQ(match_of(miscopied, {"STK4", "", "Q13043"}, vocabulary), "STK4");
    EXPECT_EQ(match_of(miscopied, {"MST1", "", "P26927"}, vocabulary), "new");
    EXPECT_EQ(match_of(model, {"MSP", "", "HGNC:1"}, vocabulary), "MST1");
}

}  // namespace
}  // namespace tutti::testing
