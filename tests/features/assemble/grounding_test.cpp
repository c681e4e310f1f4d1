#include "support/described.hpp"
#include "support/expect.hpp"
#include "support/fault.hpp"

namespace tutti::testing {
namespace {

TEST(Grounding, KeepsTheGivenProteinOfAGeneThatMakesSeveral) {
    const FaultCase fault("hgnc-several-proteins");
    ASSERT_EQ(fault.run("assemble signor.tsv --resources res -o out").status, 0);
    EXPECT_THAT(fault.text_of("out/statements.jsonl"), HasSubstr("P35638"));
    EXPECT_THAT(fault.text_of("out/statements.jsonl"), Not(HasSubstr("P0DPQ6")));
}

TEST(Grounding, TakesTheHumanSuccessorOfARetiredProtein) {
    const FaultCase fault("uniprot-demerged");
    ASSERT_EQ(fault.run("assemble s.jsonl --resources res -o out").status, 0);
    EXPECT_THAT(described_at(fault / "out/statements.jsonl"), ElementsAre("RHOA activates ROCK1"));

    // Where both successors are human, the name decides.
    fault.write("res/hgnc_complete_set.txt",
                fault.text_of("res/hgnc_complete_set.txt") + "HGNC:1\tOTHER\tP61585\n");
    ASSERT_EQ(fault.run("assemble s.jsonl --resources res -o both").status, 0);
    EXPECT_THAT(described_at(fault / "both/statements.jsonl"), ElementsAre("RHOA activates ROCK1"));
}

TEST(Grounding, TheMapTurnsNeitherASymbolNorAChemicalIntoAnotherGene) {
    const Scratch scratch;
    const auto genes = scratch.write(
        "hgnc.tsv",
        "hgnc_id\tsymbol\tuniprot_ids\n1\tPDK1\tQ15118\n2\tPDPK1\tO15530\n3\tROS1\tP08922\n");
    const auto map =
        scratch.write("grounding_map.csv", "PDK1,UP,O15530\nROS,MESH,D017382\nROS,UP,P08922\n");
    const auto input = scratch.write(
        "s.jsonl",
        R"({"type":"Activation","subj":{"name":"ROS","db_refs":{"TEXT":"ROS","CHEBI":"CHEBI:26523"}},)"
        R"("obj":{"name":"PDK1","db_refs":{"TEXT":"PDK1","UP":"Q15118"}},"evidence":[{"source_api":"reach"}]})");
    const auto run = run_tutti({"assemble", input, "--resources", genes, "--resources", map,
                                "--skip", "genes", "-o", scratch / "out"});
    ASSERT_EQ(run.status, 0) << run.err;
    EXPECT_THAT(described_at(scratch / "out/statements.jsonl"), ElementsAre("ROS activates PDK1"));
}

}  // namespace
}  // namespace tutti::testing
