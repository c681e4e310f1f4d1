#include <xlsxwriter.h>

#include "base/table/input_stream.hpp"
#include "base/table/table.hpp"
#include "support/expect.hpp"
#include "support/fault.hpp"

namespace tutti::testing {
namespace {

using ::testing::Not;

constexpr const char* extend = "extend --model model.xlsx --events events.csv -o out --properties ";

std::string part_of(const fs::path& workbook, const std::string& name) {
    InputStream stream(workbook);
    while (stream.next_member()) {
        if (stream.member() == name) return stream.rest().bytes;
    }
    return "(absent)";
}

Table extended_table(const FaultCase& fault, const std::string& properties) {
    const auto finished = fault.run(extend + properties);
    EXPECT_EQ(finished.status, 0) << finished.err;
    return {file_at(fault / "out/extended_model.xlsx"), {{"Variable"}}};
}

TEST(Workbook, GivesAMergedValueToEachCell) {
    const Table table(file_at(source_file("tests/data/faults/merged-cells/props.xlsx")),
                      {{"scenario"}});
    ASSERT_EQ(table.data_rows().size(), 3);
    for (const auto row : table.data_rows()) {
        EXPECT_EQ(table.cell(row, table.find({"scenario"})), "1");
    }
}

TEST(WrittenWorkbook, KeepsTheRestOfAFilledDownFormula) {
    const FaultCase fault("shared-formula");
    EXPECT_EQ(extended_table(fault, "props.csv").cell(2, 2), "EGF,PKC");
    const auto written = fault / "out/extended_model.xlsx";
    EXPECT_THAT(part_of(written, "xl/worksheets/sheet1.xml"),
                AllOf(HasSubstr("<f>B4</f>"), HasSubstr("<f>B5</f>"), Not(HasSubstr("shared"))));
    EXPECT_EQ(part_of(written, "xl/calcChain.xml"), "(absent)");
}

TEST(WrittenWorkbook, PutsNewRowsInTheTableAndKeepsItsListsInStep) {
    const FaultCase fault("workbook-layout");
    const auto table = extended_table(fault, "props.csv --no-new-inputs");
    ASSERT_EQ(table.end_row(), 10);
    EXPECT_EQ(table.cell(5, 1), "PKC,MEK_ext");
    EXPECT_EQ(table.cell(5, 2), "d,N/A");
    EXPECT_EQ(table.cell(7, 0), "MEK_ext");
    EXPECT_THAT(table.cell(9, 7), HasSubstr("Legend"));
    EXPECT_THAT(part_of(fault / "out/extended_model.xlsx", "xl/tables/table1.xml"),
                AllOf(HasSubstr("A2:H8"), Not(HasSubstr("A2:H7"))));
}

TEST(WrittenWorkbook, NumbersItsNewRows) {
    const auto table = extended_table(FaultCase("biorecipe-new-row-unnumbered"), "properties.tsv");
    EXPECT_EQ(table.cell(3, table.find({"Variable"})), "M_ext");
    EXPECT_EQ(table.cell(3, 0), "3");
}

TEST(WrittenWorkbook, ChangesNoCellThroughAFormulaOrAMerge) {
    const Scratch scratch;
    auto* book = workbook_new((scratch / "t.xlsx").c_str());
    auto* sheet = workbook_add_worksheet(book, "My data");
    worksheet_write_string(sheet, 0, 0, "Name", nullptr);
    worksheet_write_string(sheet, 0, 1, "Rule", nullptr);
    for (const lxw_row_t row : {1, 2, 3}) worksheet_write_string(sheet, row, 0, "x", nullptr);
    worksheet_merge_range(sheet, 1, 1, 2, 1, "EGF", nullptr);
    worksheet_write_formula_str(sheet, 3, 1, "=B2", nullptr, "EGF");
    worksheet_write_string(sheet, 5, 2, "legend", nullptr);
    worksheet_write_formula_str(workbook_add_worksheet(book, "Other"), 0, 0,
                                "='My data'!$C$6&C6&\"C6\"", nullptr, "legendC6");
    workbook_close(book);

    const Table table(file_at(scratch / "t.xlsx"), {{"Name"}});
    const auto rule = table.require({"Rule"});
    const std::vector<CellEdit> edits{{1, rule, "PKC"}, {4, 0, "new"}};
    const auto path = scratch.write("edited.xlsx", table.edited(edits, 4, 1));
    EXPECT_THAT(Table(file_at(path), {{"Name"}}).sheet().rows,
                ElementsAre(Cells{"Name", "Rule"}, Cells{"x", "PKC"}, Cells{"x", "EGF"},
                            Cells{"x", "EGF"}, Cells{"new"}, Cells{}, Cells{"", "", "legend"}));
    EXPECT_THAT(part_of(path, "xl/worksheets/sheet1.xml"), Not(HasSubstr("<f>")));
    EXPECT_THAT(part_of(path, "xl/worksheets/sheet2.xml"), HasSubstr("!$C$7&amp;C6&amp;\"C6\""));
}

}  // namespace
}  // namespace tutti::testing
