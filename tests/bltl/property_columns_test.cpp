#include <nlohmann/json.hpp>

#include "support/expect.hpp"
#include "support/fault.hpp"

namespace tutti::testing {
namespace {

const std::string check = "check --json --model model.csv --properties ";

TEST(PropertyTables, ReadTheUsualNamesOfAConditionsColumns) {
    const FaultCase files("ignored-headers");
    files.write("bare.csv",
                "element,level,KO,Over-expression\nERK,1,,EGF\nERK,0,RAF,EGF\nMYC,0,,\n");
    for (const auto* table : {"knockout.csv", "scenario-no.csv", "bare.csv"}) {
        EXPECT_EQ(files.run(check + table).json()["average_error"], 0) << table;
    }
}

TEST(PropertyTables, RefuseAnUnknownColumnThatMaySetACondition) {
    const FaultCase files("ignored-headers");
    for (const auto* table :
         {"element,level,Treatment\nERK,1,serum\n", "element,level,EGF\nERK,1,1\n",
          "element,level,scenario,held\nERK,0,1,RAF=0\n",
          "element,level,scenario,\nERK,0,1,RAF=0\n", "element,level,siRNA\nERK,0,RAF\n",
          "element,level,scenario,Target\nERK,0,1,RAF + MEK\n",
          "element,level,scenario,Treatment\nERK,0,1,trametinib\n",
          "element,level,perturbations,Drug\nERK,0,EGF=1,trametinib\n"}) {
        files.write("p.csv", table);
        EXPECT_THAT(files.run(check + "p.csv").err, HasSubstr("seems to set a condition")) << table;
    }
}

TEST(PropertyTables, NameAnyOtherColumnWhereverTheAnswerGoes) {
    const FaultCase files("ignored-headers");
    files.write("p.csv", "element,level,Cell line,Notes\nERK,0,HeLa,RAF=0 was not tried\n");
    const auto run = files.run("check --model model.csv --properties p.csv -o out");
    const auto names_it = AllOf(HasSubstr("Cell line"), ::testing::Not(HasSubstr("'Notes'")));
    EXPECT_THAT(run.out, names_it);
    EXPECT_THAT(run.err, names_it);
    EXPECT_THAT(files.text_of("out/report.html"), names_it);
    EXPECT_THAT(std::string(files.run(check + "p.csv").json()["warnings"][0]), names_it);
}

TEST(PropertyTables, GiveNoMediumLevelToAnElementOfTwo) {
    const FaultCase files("medium-of-two");
    for (const auto* options : {"--properties props.csv", "--formula true --pin A=medium"}) {
        EXPECT_THAT(files.run(std::string("check --model model.bnet ") + options).err,
                    HasSubstr("no medium one"));
    }
}

}  // namespace
}  // namespace tutti::testing
