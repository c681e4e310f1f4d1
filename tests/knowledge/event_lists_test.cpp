#include "base/core/text.hpp"
#include "base/table/dates.hpp"
#include "knowledge/io/event_file.hpp"
#include "support/expect.hpp"

namespace tutti::testing {
namespace {

EventList events_at(const std::string& fault) {
    return read_events(file_at(source_file("tests/data/faults/" + fault)));
}

TEST(SpreadsheetDate, IsToldFromAGene) {
    for (const auto* date : {"2-Sep", "Sep-02", "1. Mrz", "02.09.2024", "9/2/24", "2-Sep-24",
                             "2024-09-02 00:00:00", "2024-09-02T00:00:00", "9月2日"}) {
        EXPECT_TRUE(is_spreadsheet_date(date)) << date;
    }
    for (const auto* gene :
         {"SEPT2", "MARCH1", "Oct-4", "Oct-3/4", "DEC-205", "14-3-3", "4E-BP1", "IL-2", ""}) {
        EXPECT_FALSE(is_spreadsheet_date(gene)) << gene;
    }
}

TEST(EventList, SkipsNamesThatBecameDates) {
    for (const auto* fault : {"excel-dates/events.csv", "excel-dates/events.xlsx",
                              "gene-dates/events.csv", "xlsx-date-gene/events.xlsx"}) {
        const auto list = events_at(fault);
        ASSERT_FALSE(list.skipped.empty()) << fault;
        EXPECT_THAT(list.skipped.front().reason, HasSubstr("is a date"));
        for (const auto& event : list.events) {
            EXPECT_FALSE(is_digit(event.regulator.name[0]) || is_digit(event.regulated.name[0]));
        }
    }
}

TEST(EventList, SkipsNamesThatBecameNumbers) {
    const auto list = read_events(
        {"e.csv", "Regulator,Target,Sign\n2.31E+19,B,+\n2310009E13,B,+\nCYCLINE+CDK2,B,+\n"});
    EXPECT_EQ(list.events.size(), 2);
    ASSERT_EQ(list.skipped.size(), 1);
    EXPECT_THAT(list.skipped.front().reason, HasSubstr("is a number"));
}

TEST(EventList, ReadsAPercentageAndSkipsAScoreThatIsNoNumber) {
    EXPECT_EQ(events_at("bad-score/events.csv").events.at(0).score, 0.1);
    const auto list =
        read_events({"e.csv",
                     "Regulator,Target,Sign,Score,Negated\nA,B,+,#DIV/0!,\n"
                     "A,C,+,#N/A,\nA,D,+,high,\nA,E,+,,\nA,F,+,1,true\n#REF!,G,+,1,\n"});
    ASSERT_EQ(list.events.size(), 1);
    EXPECT_EQ(list.events[0].regulated.name, "E");
    EXPECT_EQ(list.skipped.size(), 5);
}

TEST(EventList, IsReadFromEveryVisibleSheet) {
    EXPECT_EQ(events_at("other-sheets/events.xlsx").events.size(), 2);
}

TEST(EventList, NamesTheColumnsThatItDoesNotKnow) {
    const InputFile file{"e.csv", "Regulator,Target,Sign,Organism,Dose,\nA,B,+,human,5,x\n", "",
                         std::make_shared<InputNotes>()};
    read_events(file);
    EXPECT_THAT(file.notes->all(), ElementsAre(HasSubstr("not used: 'Dose', F (no header)")));
}

}  // namespace
}  // namespace tutti::testing
