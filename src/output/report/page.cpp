#include "output/report/page.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "output/report/assets.hpp"
#include "output/report/html_table.hpp"

namespace tutti {
namespace {

// With the figures, which are bounded too, a page stays under 10 MB.
constexpr std::size_t room_for_one_table = 7'000'000;
constexpr std::size_t room_for_all_tables = 9'000'000;

/// Its policy forbids the page any request, whatever it holds.
constexpr std::string_view head = R"(<!DOCTYPE html>
<html lang="en"><head><meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'; script-src 'unsafe-inline'">
<link rel="icon" href="data:,">
)";

}  // namespace

Page::Page(std::string_view title, std::string_view answer)
    : title_(Markup(document_).say("title", fmt::format("{} - tutti", title)).bytes()),
      body_(Markup(document_).add("body")),
      room_for_tables_(room_for_all_tables) {
    const auto header = body_.add("header");
    header.say("h1", title);
    header.say("p", answer, {{"id", "answer"}});
    contents_ = header.add("nav");
    main_ = body_.add("main");
}

void Page::section(std::string_view heading, std::string_view introduction) {
    const auto id = fmt::format("part-{}", ++sections_);
    contents_.say("a", heading, {{"href", '#' + id}});
    section_ = main_.add("section", {{"id", id}});
    section_.say("h2", heading);
    if (!introduction.empty()) paragraph(introduction);
}

void Page::subsection(std::string_view heading) {
    section_.say("h3", heading);
}

Markup Page::paragraph(std::string_view words) {
    return section_.say("p", words);
}

void Page::facts(const std::vector<std::pair<std::string, std::string>>& facts) {
    const auto list = section_.add("dl");
    for (const auto& [term, meaning] : facts) {
        if (meaning.empty()) continue;
        list.say("dt", term);
        list.say("dd", meaning);
    }
}

void Page::facts(const TableView& row) {
    facts(mapped(row.headers(), [&](const std::string& column) {
        return std::pair{heading_of(row, column), row[0].text(column)};
    }));
}

void Page::figure(const std::string& name, const Svg& drawing, std::string_view caption) {
    const auto frame = section_.add("figure");
    const auto copy = frame.add_copy(drawing.root());
    copy.set("role", "img");
    copy.set("aria-label", caption);
    frame.say("figcaption", fmt::format("{} ({}.svg)", caption, name));
    figures_.push_back(file_holding(name + ".svg", drawing.root().bytes() + '\n'));
}

void Page::table(const TableView& rows, std::vector<std::string> columns) {
    if (rows.empty()) return;
    if (columns.empty()) columns = rows.headers();
    const auto used =
        add_table(section_, rows, columns, std::min(room_for_one_table, room_for_tables_ / 5 * 4));
    room_for_tables_ -= std::min(used, room_for_tables_);
}

void Page::table_section(std::string_view heading, std::string_view introduction,
                         const TableView& rows, std::vector<std::string> columns) {
    if (rows.empty()) return;
    section(heading, introduction);
    table(rows, std::move(columns));
}

std::vector<OutputFile> Page::finish() {
    figures_.push_back(file_holding(
        "report.html",
        fmt::format(
            "{}{}\n<style>\n{}</style>\n<script type=\"module\">\n{}</script></head>\n{}</html>\n",
            head, title_, report_css, report_js, body_.bytes())));
    return std::move(figures_);
}

}  // namespace tutti
