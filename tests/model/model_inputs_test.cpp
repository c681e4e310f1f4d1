#include <nlohmann/json.hpp>

#include "base/table/table.hpp"
#include "model/io/convert.hpp"
#include "model/io/model_file.hpp"
#include "model/names.hpp"
#include "support/expect.hpp"
#include "support/fault.hpp"

namespace tutti::testing {
namespace {

using ::testing::Not;

struct Opened {
    std::shared_ptr<InputNotes> collected = std::make_shared<InputNotes>();
    std::unique_ptr<ModelFile> file;

    explicit Opened(InputFile input) {
        input.notes = collected;
        file = open_model(input);
    }
    explicit Opened(const std::string& fault)
        : Opened(file_at(source_file("tests/data/faults/" + fault))) {}

    std::string notes() const { return joined(collected->all(), "\n"); }
    std::vector<std::string> variables() const { return variables_of(file->model()); }
    std::string as(const std::string& name) const {
        std::string bytes;
        convert_model(*file, name, 0).files.front().write([&](std::string_view more) {
            bytes += more;
        });
        return bytes;
    }
};

std::string refusal_at(const std::string& fault) {
    return refusal_of([&] { Opened(fault).as("out.bnet"); });
}

double probability(const FaultCase& fault, const std::string& arguments) {
    return fault.run("check --json " + arguments).json()["properties"][0]["probability"];
}

TEST(ModelTable, UsesALabelledStartColumn) {
    const auto opened = Opened("ignored-headers/labelled.csv");
    EXPECT_THAT(opened.file->model().elements[0].starts, ElementsAre(Start{0}, Start{1}, Start{0}));
    EXPECT_EQ(opened.notes(), "");
}

TEST(ModelTable, RefusesAnUnknownSettingAndNamesAnUnknownRemark) {
    const auto with = [](const std::string& header, const std::string& cell) {
        return Opened(
            InputFile{"m.csv", "Variable,Positive,Negative," + header + "\nA,,," + cell + "\n"});
    };
    EXPECT_THAT(refusal_of([&] { with("Knockout", "x"); }), HasSubstr("Knockout"));
    EXPECT_THAT(with("Knockout phenotype", "lethal").notes(), HasSubstr("'Knockout phenotype'"));
    EXPECT_EQ(with("Organism", "human").notes(), "");
    EXPECT_THAT(refusal_of([&] { with("Levels", "#N/A"); }), HasSubstr("error of the spreadsheet"));
    EXPECT_THAT(with("State List 0,State List 1,State List 2", "0,,1").notes(),
                HasSubstr("'State List 2' is scenario 1"));
}

TEST(ModelTable, FollowsBiorecipesMarks) {
    EXPECT_THAT(Opened("biorecipe-tick/model.csv").as("m.bnet"), HasSubstr("A, 1\n"));
    const Opened crossed("biorecipe-x-rows/model.csv");
    EXPECT_THAT(crossed.variables(), ElementsAre("A", "B"));
    EXPECT_THAT(crossed.notes(), HasSubstr("with an X under '#': C"));
}

TEST(ModelTable, PrefersTheVisibleSheet) {
    const Opened opened("xlsx-hidden-sheet/model.xlsx");
    EXPECT_THAT(opened.as("m.bnet"), HasSubstr("C, B & !A"));
    EXPECT_THAT(opened.notes(), HasSubstr("(hidden)"));
    EXPECT_EQ(probability(FaultCase("other-sheets"), "--model hidden.xlsx --properties props.csv"),
              1);
}

TEST(ModelTable, IsReadInTheCodePageThatIsNamed) {
    const FaultCase fault("cp1252");
    const std::string arguments = "--model model.csv --formula 'F[100](ERK==1)'";
    EXPECT_EQ(probability(fault, arguments + " --encoding cp1252"), 1);
    EXPECT_THAT(fault.run("check " + arguments).err, HasSubstr("--encoding"));
    EXPECT_THAT(fault.run("check --encoding klingon " + arguments).err, HasSubstr("klingon"));
}

TEST(ConstantRule, StartsAtItsValueUnlessAStartIsStated) {
    EXPECT_EQ(probability(FaultCase("bnet-constant"),
                          "--model model.bnet --formula 'G[900,1000](Death==0)'"),
              1);
    EXPECT_THAT(Opened("bnet-constant/pinned.csv").as("m.bnet"), HasSubstr("Drug, 0\n"));
    const auto start = [](const InputFile& file) {
        return open_model(file)->model().elements[0].starts[0];
    };
    EXPECT_EQ(start({"m.csv", "Variable,Positive,Negative\nA,1,\n"}), Start{2});
    EXPECT_EQ(start({"m.bnet", "A, 1\n# tutti start: A=0\n"}), Start{0});
}

TEST(ConstantRule, KeepsItsStartWhenItGainsARegulator) {
    for (const InputFile& input : {InputFile{"m.bnet", "A, 0\nB, B\n"},
                                   InputFile{"m.csv", "Variable,Positive,Negative\nA,0,\nB,,\n"}}) {
        const auto file = open_model(input);
        const Extension edge{{ElementId(0), Sign::positive, ElementId(1)}};
        const auto bytes = file->rewritten(extend_model({file->model()}, edge).model);
        EXPECT_EQ(open_model({input.name, bytes})->model().elements[0].starts[0], Start{0})
            << bytes;
    }
}

TEST(Bnet, IsReadUnderOtherHeadersAndAsRSavesIt) {
    EXPECT_THAT(Opened("bnet-header/model.bnet").variables(), ElementsAre("A", "B"));
    for (const auto* text :
         {"node, rule\nA, 1\nB, !A\n", "targets;factors\nA;1\nB;~A\n",
          "targets, factors, probabilities\nA, 1, 1\nB, !A, 1.0\n",
          "\"\",\"targets\",\"factors\"\n\"1\",\"A\",\"1\"\n\"2\",\"B\",\"!A\"\n",
          "A, 1\nB, not A\n"}) {
        EXPECT_THAT(Opened(InputFile{"m.txt", text}).as("m.bnet"),
                    HasSubstr("factors\nA, 1\nB, !A\n#"))
            << text;
    }
}

TEST(Bnet, ReadsNamesWithPunctuation) {
    EXPECT_THAT(Opened("bnet-names/model.bnet").as("m.bnet"), HasSubstr("STAT5, IL_2\n"));
    EXPECT_THAT(Opened(InputFile{"m.bnet", "TGF-β, 1\nB, !TGF-β\n"}).variables(),
                ElementsAre("TGF_beta", "B"));
    EXPECT_THAT(refusal_of([] {
                    Opened(InputFile{"m.bnet", "A, B-C\n"});
                }),
                HasSubstr("letters, digits"));
}

TEST(Bnet, NamesItsInputsAndTheNamesThatDifferInCase) {
    EXPECT_THAT(Opened("unlisted-inputs/model.bnet").notes(),
                AllOf(HasSubstr("at random: EGF, ERk"), HasSubstr("ERK and ERk")));
}

TEST(Bnet, IsNotWrittenWithNamesThatOthersRefuse) {
    EXPECT_THAT(refusal_at("bnet-bad-names/model.csv"), HasSubstr("'4EBP1' cannot be a name"));
    EXPECT_THAT(refusal_at("reserved-name-export/model.csv"), HasSubstr("'TRUE' cannot be a name"));
}

TEST(OtherModelFormats, AreRefusedByName) {
    EXPECT_THAT(refusal_at("equals-rules/rules.txt"),
                AllOf(HasSubstr("BooleanNet"), HasSubstr("tutti start")));
    EXPECT_THAT(FaultCase("ginsim-file").run("simulate --model model.zginml -o out").err,
                HasSubstr("from GINsim as SBML-qual"));
}

TEST(SbmlQual, ShowsNamesAndStillKnowsSerialIds) {
    const Opened opened("opaque-ids/model.sbml");
    EXPECT_THAT(opened.variables(), ElementsAre("EGF", "ERK"));
    EXPECT_THAT(opened.as("m.bnet"), HasSubstr("ERK, EGF\n"));
    EXPECT_THAT(opened.as("m.sbml"), HasSubstr("id=\"S_2\""));
    const FaultCase fault("opaque-ids");
    EXPECT_EQ(probability(fault, "--model model.sbml --formula 'F[50](S_2==1 & ERK==1)'"), 1);
    EXPECT_EQ(find_element(opened.file->model(), "S_2"), ElementId(1));
}

TEST(SbmlQual, ReadsEveryLogicalOperator) {
    EXPECT_THAT(Opened("sbml-operators/model.sbml").as("m.bnet"),
                HasSubstr("C, (A & !B) | (!A & B)\n"));
    EXPECT_THAT(Opened("sbml-xor/xor.sbml").as("m.bnet"), HasSubstr("C, (A & !B) | (!A & B)\n"));
    EXPECT_THAT(Opened("sbml-xor/implies.sbml").as("m.bnet"), HasSubstr("C, !A | B\n"));
    EXPECT_THAT(Opened("sbml-xor/iff.sbml").as("m.bnet"), HasSubstr("C, (!A | B) & (A | !B)\n"));
    EXPECT_THAT(Opened("sbml-input-as-condition/model.sbml").as("m.bnet"), HasSubstr("C, A\n"));
    EXPECT_THAT(Opened("sbml-utf16/model.sbml").as("m.bnet"), HasSubstr("B, A\n"));
}

TEST(SbmlQual, RefusesWhatItWouldLose) {
    EXPECT_THAT(refusal_at("sbml-consumption/model.sbml"), HasSubstr("Petri net"));
    EXPECT_THAT(refusal_at("sbml-misplaced-terms/model.sbml"), HasSubstr("outside its transition"));
}

TEST(SbmlQual, TakesAMissingMaxLevelFromTheRules) {
    EXPECT_EQ(Opened("sbml-no-maxlevel/output.sbml").file->model().elements[1].levels, 3);
    EXPECT_THAT(Opened("sbml-no-maxlevel/input.sbml").notes(), HasSubstr("A (level 2)"));
}

TEST(ExtendedModel, IsWrittenWhateverItsNewElementsAreCalled) {
    const Opened source("sbml-digit-name/model.bnet");
    for (const std::string name : {"m.sbml", "m.bnet", "m.csv", "m.xlsx"}) {
        const auto file = open_model({name, source.as(name)});
        for (const std::string variable : {"4EBP1_ext", "NOT", "TRUE", "cell"}) {
            const ModelFamily family{file->model(), {Element{variable}}};
            check_rewritable(*file, family);
            const Extension edge{{ElementId(1), Sign::positive, ElementId(2)}};
            const auto again =
                open_model({name, file->rewritten(extend_model(family, edge).model)});
            EXPECT_EQ(element_index(again->model()).find(variable), 2) << name << ' ' << variable;
            EXPECT_THAT(regulators_of(again->model().elements[1]), ElementsAre(ElementId(2)));
        }
    }
}

TEST(ConvertedTable, HasTheColumnsThatBiorecipeNeeds) {
    for (const auto* fault :
         {"biorecipe-no-type-column/model.bnet", "ignored-headers/labelled.csv"}) {
        const Table table({"m.xlsx", Opened(fault).as("m.xlsx")}, {{"Variable"}});
        EXPECT_THAT(table.header(),
                    ::testing::IsSupersetOf({"Element Name", "Element Type", "Element IDs",
                                             "Positive Regulation Rule", "State List 0"}));
    }
    EXPECT_THAT(
        joined(convert_model(*Opened("workbook-layout/model.xlsx").file, "c.xlsx", 0).left_out,
               ","),
        AllOf(HasSubstr("title"), HasSubstr("formulas"), HasSubstr("comments"),
              Not(HasSubstr("charts"))));
}

}  // namespace
}  // namespace tutti::testing
