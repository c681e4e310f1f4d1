#include "base/core/collections.hpp"
#include "base/core/text.hpp"
#include "features/read/io/paper_file.hpp"
#include "features/read/reader/reader.hpp"
#include "support/expect.hpp"
#include "support/fault.hpp"

namespace tutti::testing {
namespace {

using Texts = std::vector<std::string>;

/// "A+B" where A raises B or modifies it, "A-B" where it does the opposite; "?" marks a hypothesis.
Texts effects_in(const std::string& text) {
    static const reading::Reader reader({{}, {{"rules.txt", "name protein = AR\n"}}});
    const auto paper = parse_paper({"test.txt", text}, {});
    return mapped(reading::statements_of(paper, reader.read(paper)), [](const Statement& one) {
        if (!one.subject) return describe(one);
        const bool lowers = one.type == StatementType::inhibition ||
                            one.type == StatementType::decrease_amount ||
                            one.type == StatementType::demodification;
        return one.subject->name + (lowers ? '-' : '+') + one.objects.at(0).name +
               (one.evidence.at(0).hypothesis ? "?" : "");
    });
}

void expect_effects(const std::string& text, const Texts& expected) {
    EXPECT_THAT(effects_in(text), ::testing::UnorderedElementsAreArray(expected)) << text;
}

TEST(SentenceSense, TheFaultCasesAreReadRightly) {
    expect_effects(FaultCase("denied-clause").text_of("paper.txt"), {});
    expect_effects(FaultCase("loss-of-function-words").text_of("paper.txt"),
                   {"EGFR+ERK", "PTEN-AKT", "PTEN-AKT", "RAC1+JNK", "TP53+CDKN1A"});
    expect_effects(FaultCase("process-inducing").text_of("paper.txt"),
                   {"SNAI2+EMT", "SNAI2-CDH1", "TWIST1+EMT", "TWIST1-CDH1"});
}

TEST(SentenceSense, CoordinatedPassivesKeepTheirOwnAgents) {
    expect_effects("IL6 production was enhanced by TNF and suppressed by IL10.",
                   {"TNF+IL6", "IL10-IL6"});
    expect_effects("MTOR is activated by RHEB and inhibited by DEPTOR.",
                   {"RHEB+MTOR", "DEPTOR-MTOR"});
    expect_effects("RB1 is phosphorylated by CDK4 but dephosphorylated by PPP1CA.",
                   {"CDK4+RB1", "PPP1CA-RB1"});
    expect_effects("We saw activation of AKT1 by PDK1 and inhibition by PTEN.",
                   {"PDK1+AKT1", "PTEN-AKT1"});
    expect_effects("STAT3 is phosphorylated and activated by JAK2.", {"JAK2+STAT3", "JAK2+STAT3"});
}

TEST(SentenceSense, LossOfFunctionTurnsTheSign) {
    expect_effects("A phosphorylation-deficient STAT3 mutant decreased MCL1 expression.",
                   {"STAT3+MCL1"});
    expect_effects("A DNA-binding-defective mutant of TP53 reduced CDKN1A expression.",
                   {"TP53+CDKN1A"});
    expect_effects("Transdominant negative MEF2C mutants lower MYOG levels.", {"MEF2C+MYOG"});
    expect_effects("Pharmacological targeting of BRD4 reduced MYC expression.", {"BRD4+MYC"});
    expect_effects("Low levels of PTEN increased AKT phosphorylation.", {"PTEN-AKT"});
    expect_effects("Low doses of EGF increased AKT phosphorylation.", {"EGF+AKT"});
    expect_effects("CRISPR/Cas9-mediated knockout of PTEN increased AKT phosphorylation.",
                   {"PTEN-AKT"});
    expect_effects("Withdrawal of IL3 reduced STAT5 phosphorylation.", {"IL3+STAT5"});
    expect_effects("Degradation-resistant CTNNB1 increased MYC expression.", {"CTNNB1+MYC"});
}

TEST(SentenceSense, InnerSignsMultiply) {
    expect_effects("CDKN2A alleviates the suppressive effect of MDM2 on TP53.",
                   {"CDKN2A+TP53", "MDM2-TP53"});
    expect_effects("WNT1 overcomes the inhibitory action of GSK3B on CTNNB1.",
                   {"WNT1+CTNNB1", "GSK3B-CTNNB1"});
    expect_effects("Sustained STAT1 activity results in repressed expression of MYC.",
                   {"STAT1-MYC"});
    expect_effects("We describe suppression of AR-driven induction of KLK3 by FOXO1.",
                   {"FOXO1-KLK3", "AR+KLK3"});
    expect_effects("Inhibition of TNF-induced activation of JNK1 by DUSP1 was rapid.",
                   {"DUSP1-JNK1", "TNF+JNK1"});
}

TEST(SentenceSense, AnOuterClauseCanDeny) {
    expect_effects("There was no evidence that AKT1 activates BRAF.", {});
    expect_effects("It is unlikely that SRC activates JAK2.", {});
    expect_effects("There is no evidence that EGF induces activation of STAT3.", {});
    expect_effects("We did not observe phosphorylation of STAT3 by JAK1.", {});
    expect_effects("Our data argue against the idea that AKT1 activates BRAF.", {});
    expect_effects("Contrary to the view that SRC activates JAK2, cells died.", {});
    expect_effects("Binding of MDM2 to TP53 was not detected.", {});
    expect_effects("ATM cannot phosphorylate STAT3.", {});
    expect_effects("Growth did not change, showing that EGF activates STAT3.", {"EGF+STAT3"});
    expect_effects("There is no doubt that EGF activates STAT3.", {"EGF+STAT3"});
    expect_effects("It is not surprising that EGF activates STAT3.", {"EGF+STAT3"});
    expect_effects("We cannot rule out that ATM phosphorylates CHEK2.", {"ATM+CHEK2?"});
}

TEST(SentenceSense, EachVerbHasItsOwnArguments) {
    expect_effects("CYP3A4 induction by drug activated NR1I2.", {"NR1I2+CYP3A4"});
    expect_effects(
        "PPARG is scarce in these tumours and TWIST1 sits on the PPARG promoter and represses its "
        "activity.",
        {"TWIST1-PPARG"});
    expect_effects("EGF increases RhoA GAP activity in fibroblasts.", {"EGF+RhoA GAP"});
    expect_effects("EGF receptors activate STAT3.", {"EGF receptor+STAT3"});
    expect_effects("Among the effectors are p21-activated kinase, ROCK1 and WASP.", {});
    expect_effects(
        "We tested PDPK1, which activates AKT1 to drive growth, and ITK, which activates PLCG1.",
        {"PDPK1+AKT1", "ITK+PLCG1"});
    expect_effects(
        "The kinases LYN and FYN activate SYK and BTK enzymes (Lee, 2011), and the phosphatases "
        "PTPN6 and PTPN22 inhibit ZAP70.",
        {"LYN+SYK", "LYN+BTK", "FYN+SYK", "FYN+BTK", "PTPN6-ZAP70", "PTPN22-ZAP70"});
    expect_effects(
        "In old mice STAT3 is activated, which is accompanied by the induction of CDKN2A.", {});
}

}  // namespace
}  // namespace tutti::testing
