#include "support/described.hpp"
#include "support/expect.hpp"
#include "support/fault.hpp"

namespace tutti::testing {
namespace {

std::vector<std::string> read_in(const FaultCase& fault) {
    EXPECT_EQ(fault.run("read paper.txt --resources resources -o out").status, 0);
    return described_at(fault / "out/statements.jsonl");
}

TEST(GeneNames, AGeneWithTheWordProteinIsThatGene) {
    const FaultCase fault("name-plus-protein");
    EXPECT_THAT(read_in(fault), ElementsAre("EGF increases the amount of MYC"));
    EXPECT_THAT(fault.text_of("out/statements.jsonl"), HasSubstr("7553"));
}

TEST(GeneNames, LookalikesCountAsTheLettersThatAreMeant) {
    const FaultCase fault("greek-lookalikes");
    fault.write("paper.txt", fault.text_of("paper.txt") + "PKCє activates SТАТ3.\n");
    EXPECT_THAT(read_in(fault), ElementsAre("IFNG activates STAT1", "PRKCE activates MAPK1",
                                            "IFNG activates STAT3", "PRKCE activates STAT3"));
}

TEST(GeneNames, NamesInWordsAreFound) {
    EXPECT_THAT(read_in(FaultCase("long-gene-names")),
                ElementsAre("PTGFR activates MAPK1", "JAK2 and SOCS3 bind"));
}

TEST(GeneNames, EachNameGetsItsLikeliestGene) {
    const FaultCase fault("name-plus-protein");
    fault.write(
        "resources/hgnc.tsv",
        "hgnc_id\tsymbol\taliases\tprevious_symbols\tuniprot_ids\tname\n"
        "1\tIL6R\t\t\tP08887\n2\tIL6ST\t\t\tP40189\n3\tSTAT3\t\t\tP40763\n4\tFOS\t\t\tP01100\n"
        "5\tIL10\tCSIF|TGIF|IL10A\t\tP22301\n6\tTGIF1\t\tTGIF\tQ15583\n"
        "7\tSLC52A2\tPAR1|RFT3|RFVT2\t\tQ9HAB3\n8\tF2R\tPAR1|PAR-1\t\tP25116\n"
        "9\tLEP\t\t\tP41159\tleptin\n10\tLEPR\t\t\tP48357\tleptin receptor\n"
        "11\tFAS\t\t\tP25445\tFas cell surface death receptor\n");
    fault.write(
        "resources/lexicons/overrides.tsv",
        "text\tid\tnamespace\ttype\nIL6R\tP40189\tuniprot\tGene\nFos\tFOS_family\tfplx\tFamily\n");
    fault.write("resources/grounding_map.csv", "PP2,CHEBI,CHEBI:78331\nPP2,FPLX,PPP2\n");
    fault.write("paper.txt",
                "IL6R activates STAT3.\nFOS activates STAT3.\nTGIF activates STAT3.\n"
                "PAR1 activates STAT3.\nLeptin receptors activate STAT3.\n"
                "The FAS receptor activates STAT3.\nThe compound PP2 inhibits STAT3.\n");
    EXPECT_THAT(read_in(fault),
                ElementsAre("IL6R activates STAT3", "FOS activates STAT3", "TGIF1 activates STAT3",
                            "F2R activates STAT3", "LEPR activates STAT3", "FAS activates STAT3",
                            "PP2 inhibits STAT3"));
}

}  // namespace
}  // namespace tutti::testing
