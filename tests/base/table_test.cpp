#include "base/table/table.hpp"

#include <xlsxwriter.h>

#include <random>

#include "base/table/delimited.hpp"
#include "base/table/input_stream.hpp"
#include "support/expect.hpp"
#include "support/program.hpp"

namespace tutti::testing {
namespace {

Table table_of(const std::string& bytes, const std::string& name = "t.csv") {
    return {unpack({name, bytes}).front(), {{"Name"}, {"Paper IDs"}}};
}

std::vector<Cells> contents(const Table& table) {
    std::vector<Cells> rows;
    for (const auto row : table.data_rows()) {
        rows.push_back({std::string(table.cell(row, table.require({"Name"}))),
                        std::string(table.cell(row, table.require({"Paper IDs"})))});
    }
    return rows;
}

const std::vector<Cells> expected{{"AKT", "1, 2"}, {"TGFβ", "3"}};
const std::string clean = "Name,Paper IDs\nAKT,\"1, 2\"\nTGFβ,3\n";

TEST(Table, ReadsTextAsPeopleSaveIt) {
    const std::u16string wide = u"\ufeffName\tPaper IDs\r\nAKT\t1, 2\r\nTGFβ\t3\r\n";
    for (const auto& text : std::vector<std::string>{
             clean,
             "\ufeffName,Paper IDs\r\nAKT,\"1, 2\"\r\nTGFβ,3",
             "Name,Paper IDs\rAKT,\"1, 2\"\rTGFβ,3\r",
             "Name,Paper IDs\nAKT,\"1, 2\"\nTGFβ,3.0\n",
             "sep=;\nName;Paper IDs\nAKT;1, 2\nTGFβ;3\n",
             "Title\n\nnote\t paper_ids \tNAME\n\"Hi\" he said\t1, 2\t "
             "AKT\u00a0\n\t\t\n\t3\tTGFβ\n",
             "\"Name\",\"Paper IDs\"\n\"AKT\",\"1, 2\"\nName,Paper IDs\n\"TGFβ\",3,,\n",
             std::string(reinterpret_cast<const char*>(wide.data()), 2 * wide.size()),
         }) {
        EXPECT_EQ(contents(table_of(text)), expected) << text;
    }
}

TEST(Table, ReadsBackAnyCellsThatItWrote) {
    std::mt19937 random(5);
    const std::string_view alphabet = "a\",;\t\n";
    for (int trial = 0; trial < 500; ++trial) {
        std::vector<Cells> rows(1 + random() % 4, Cells(2 + random() % 3));
        const char separator = ",;\t"[trial % 3];
        std::string text;
        for (auto& cells : rows) {
            for (auto& cell : cells) {
                for (auto size = random() % 5; size > 0; --size) {
                    cell += alphabet[random() % alphabet.size()];
                }
            }
            text += delimited_line(cells, separator);
        }
        text.resize(text.size() - trial % 2);
        EXPECT_EQ(parse_delimited(text, separator, "t"), rows) << text;
    }
}

TEST(Table, NamesWhatItCannotRead) {
    const auto refusal = [](const std::string& bytes) {
        return refusal_of([&] { contents(table_of(bytes)); });
    };
    EXPECT_THAT(refusal("Name,Other\nA,1\n"),
                HasSubstr("t.csv, row 1: the column 'Paper IDs' is missing"));
    EXPECT_THAT(refusal("Name,Paper IDs\nA,1\nB,1,2\n"), HasSubstr("row 3: has 3 cells"));
    EXPECT_THAT(refusal("Name,Paper IDs\nA,\"1\nB,2\n"), HasSubstr("row 2: a quotation mark"));
    EXPECT_THAT(refusal("Name,Paper IDs\n\n\xb5,1\n"), HasSubstr("row 3: this is not UTF-8"));
    EXPECT_THAT(refusal(std::string("N\0a\0", 4)), HasSubstr("row 1: this has a zero byte"));
    EXPECT_THAT(refusal(""), HasSubstr("is empty"));
    EXPECT_THAT(refusal(std::string("PK\x03\x04") + std::string(40, 'x')), HasSubstr("damaged"));
}

TEST(Table, ReadsCompressedFilesArchivesAndFolders) {
    const Scratch scratch;
    const auto path = scratch.write("in/a.csv", clean);
    scratch.write("in/b.csv", clean);
    scratch.write("in/.DS_Store", "litter");
    EXPECT_EQ(contents(table_of(run_command({"gzip", "-c", path}).out, "t.csv.gz")), expected);
    EXPECT_EQ(read_files(scratch / "in").size(), 2);
    const auto members =
        unpack({"in.tgz", run_command({"tar", "-C", scratch / "", "-cz", "in"}).out});
    ASSERT_EQ(members.size(), 2);
    EXPECT_EQ(members[1].name, "in.tgz/in/b.csv");
    EXPECT_EQ(members[1].bytes, clean);
}

std::string workbook_with_notes_first(const Scratch& scratch) {
    auto* book = workbook_new((scratch / "t.xlsx").c_str());
    worksheet_write_string(workbook_add_worksheet(book, "Notes"), 0, 0, "Read me", nullptr);
    auto* sheet = workbook_add_worksheet(book, "Data");
    worksheet_write_string(sheet, 0, 0, "A title", nullptr);
    worksheet_write_string(sheet, 2, 1, "Name", nullptr);
    worksheet_write_string(sheet, 2, 27, "Paper IDs", nullptr);
    worksheet_write_string(sheet, 3, 1, "AKT", nullptr);
    worksheet_write_string(sheet, 3, 27, "1, 2", nullptr);
    worksheet_write_string(sheet, 6, 1, "TGFβ", nullptr);
    worksheet_write_formula_num(sheet, 6, 27, "=1+2", nullptr, 3.0);
    workbook_close(book);
    return file_at(scratch / "t.xlsx").bytes;
}

TEST(Table, FindsItsSheetAndEditsOnlyTheCellsAsked) {
    const Scratch scratch;
    const auto table = table_of(workbook_with_notes_first(scratch), "t.xlsx");
    EXPECT_EQ(contents(table), expected);
    EXPECT_EQ(table.place(6).file, "t.xlsx, sheet 'Data'");

    const std::vector<CellEdit> edits{{7, 27, "4"}, {7, 1, "=<b>&"}, {3, 1, "AKT1"}, {4, 1, "new"}};
    const auto edited = table_of(table.edited(edits), "t.xlsx");
    EXPECT_EQ(contents(edited),
              (std::vector<Cells>{{"AKT1", "1, 2"}, {"new", ""}, {"TGFβ", "3"}, {"=<b>&", "4"}}));
    EXPECT_EQ(edited.other_sheets().at(0)->rows, std::vector<Cells>{{"Read me"}});
}

TEST(Table, MeasuresWhatSwellsBeforeKeepingIt) {
    constexpr std::size_t size = 40U << 20U;
    const InputFile packed{"a.zip", zip({{"first", "x"}, {"second", std::string(size, 'A')}})};
    const auto read_within = [&](std::size_t room, std::string& text) {
        InputStream stream(packed);
        stream.next_member();
        stream.next_member();
        stream.read_rest(text, room);
    };
    std::string text;
    EXPECT_THROW(read_within(size, text), InputError);
    EXPECT_LT(text.size(), size / 2);
    text.clear();
    read_within(size + 1, text);
    EXPECT_EQ(text.size(), size);
}

TEST(Table, KeepsWrittenTextFromRunningAsAFormula) {
    const std::vector<CellEdit> edits{{3, 0, "=cmd|'x'"}, {3, 1, "a,\"b\""}};
    const auto text = table_of(clean).edited(edits);
    EXPECT_EQ(text, clean + "'=cmd|'x',\"a,\"\"b\"\"\"\n");
    EXPECT_EQ(contents(table_of(text)).back(), (Cells{"=cmd|'x'", "a,\"b\""}));
    EXPECT_EQ(as_plain_text("-1"), "-1");
    EXPECT_EQ(as_plain_text("@SUM(A1)"), "'@SUM(A1)");
}

}  // namespace
}  // namespace tutti::testing
