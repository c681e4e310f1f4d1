#include "base/table/dates.hpp"

#include <algorithm>
#include <vector>

#include "base/core/text.hpp"

namespace tutti {
namespace {

/// In English and the other main languages of western Europe.
bool is_month(std::string_view word) {
    return is_one_of(
        word,
        {"jan",  "feb", "mar", "apr",    "may",       "jun",     "jul",      "aug",      "sep",
         "sept", "oct", "nov", "dec",    "january",   "march",   "february", "april",    "june",
         "july", "mrz", "mär", "august", "september", "october", "november", "december", "märz",
         "mai",  "okt", "dez", "janv",   "févr",      "mars",    "avr",      "juin",     "juil",
         "août", "déc", "ene", "abr",    "ago",       "dic",     "gen",      "mag",      "giu",
         "lug",  "set", "ott", "fev",    "out",       "mrt",     "mei",      "maj"});
}

bool is_number_up_to(std::string_view part, unsigned most) {
    const auto number = parse_count(part).value_or(0);
    return part.size() <= 2 && number >= 1 && number <= most;
}

bool is_day(std::string_view part) {
    return is_number_up_to(part, 31);
}

bool is_long_year(std::string_view part) {
    return part.size() == 4 && parse_count(part) >= 1899U && parse_count(part) <= 2199U;
}

bool is_year(std::string_view part) {
    return is_long_year(part) || (part.size() == 2 && is_digit(part[0]) && is_digit(part[1]));
}

bool is_numeric_date(const std::vector<std::string_view>& parts) {
    const auto is_day_and_month = [](std::string_view day, std::string_view month) {
        return is_day(day) && is_number_up_to(month, 12);
    };
    if (is_long_year(parts[0])) return is_day_and_month(parts[2], parts[1]);
    return is_year(parts[2]) &&
           (is_day_and_month(parts[0], parts[1]) || is_day_and_month(parts[1], parts[0]));
}

std::string_view without_time(std::string_view text) {
    const auto colon = text.find(':');
    return colon == std::string_view::npos ? text : text.substr(0, text.find_last_of(" T", colon));
}

}  // namespace

bool is_spreadsheet_date(std::string_view text) {
    if (text.find("月") != std::string_view::npos) return is_digit(text.front());
    constexpr std::size_t longest = 40;
    if (text.size() > longest || text.find_first_of("-/. ") == std::string_view::npos) return false;

    const auto parts = split(without_time(text), "-/., ");
    if (parts.size() == 2) {
        // Spreadsheets write the year with two digits, and authors write Oct-4 with one.
        return (is_day(parts[0]) && is_month(parts[1])) ||
               (is_month(parts[0]) && is_year(parts[1]));
    }
    if (parts.size() != 3) return false;
    if (is_month(parts[0])) return is_day(parts[1]) && is_year(parts[2]);
    if (is_month(parts[1])) return (is_day(parts[0]) || is_year(parts[0])) && is_year(parts[2]);
    return is_numeric_date(parts);
}

}  // namespace tutti
