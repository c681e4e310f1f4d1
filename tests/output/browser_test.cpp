#include "support/browser.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "base/table/delimited.hpp"
#include "support/expect.hpp"

namespace tutti::testing {
namespace {

using Texts = std::vector<std::string>;

/// The texts in one column of a table's visible rows.
Texts column_of(Browser& browser, const std::string& table, const std::string& heading) {
    return browser.evaluate(
        "(table => { const place = [...table.tHead.rows[0].cells].findIndex(th => th.textContent "
        "== '" +
        heading +
        "'); return [...table.tBodies[0].rows].map(row => row.cells[place].textContent); })"
        "(document.querySelector('[data-name=" +
        table + "] table'))");
}

void press(Browser& browser, const std::string& table, const std::string& label) {
    browser.evaluate("[...document.querySelectorAll('[data-name=" + table +
                     "] button')].find(b => b.textContent == '" + label + "').click()");
}

TEST(Report, SortsFiltersAndPagesAllRowsOfATable) {
    const Scratch scratch;
    run_tutti({"screen", "--model", example("egfr/model.csv"), "--properties",
               example("egfr/properties.tsv"), "--order", "2", "--runs", "50", "-o",
               scratch / "out", "--json"})
        .json();
    auto rows = records(scratch / "out/mutants.tsv");
    ASSERT_GT(rows.size(), 100);
    Browser browser;
    browser.open(scratch / "out/report.html");
    EXPECT_EQ(column_of(browser, "mutants", "mutant").size(), 20);
    press(browser, "mutants", "Next");
    EXPECT_EQ(column_of(browser, "mutants", "mutant").front(), rows[20]["mutant"]);

    press(browser, "mutants", "effect");
    EXPECT_EQ(column_of(browser, "mutants", "mutant").front(), rows.front()["mutant"]);
    press(browser, "mutants", "effect");
    EXPECT_EQ(column_of(browser, "mutants", "effect").back(), "0");
    press(browser, "mutants", "mutant");
    EXPECT_EQ(column_of(browser, "mutants", "mutant").front(), "AKT=0");

    browser.evaluate(
        "(box => { box.value = 'myc=1 Bad'; box.dispatchEvent(new Event('input')); })"
        "(document.querySelector('[data-name=mutants] input'))");
    EXPECT_THAT(column_of(browser, "mutants", "mutant"),
                UnorderedElementsAre("MYC=1, BAD=0", "MYC=1, BAD=1"));
    EXPECT_THAT(browser.complaints(), IsEmpty());
}

std::string status_after_filtering(Browser& browser, const std::string& table,
                                   const std::string& words, const std::string& event) {
    return browser.evaluate(
        fmt::format("(frame => {{ const box = frame.querySelector('input'); box.value = '{}';"
                    "('{}' == 'input' ? box : window).dispatchEvent(new Event('{}'));"
                    "return new Promise(done => setTimeout(() => "
                    "done(frame.querySelector('[role=status]').textContent), 20));"
                    "}})(document.querySelector('[data-name={}]'))",
                    words, event, event, table));
}

TEST(Report, FiltersAllRowsOrSaysHowManyItHolds) {
    const Scratch scratch;
    const auto screen = [&](int elements) {
        auto model = model_header() + "E0;;;2;1\n";
        for (int i = 1; i < elements; ++i) model += fmt::format("E{};E{};;2;0\n", i, i - 1);
        std::string properties = "formula\n";
        for (int i = 0; i < 30; ++i) properties += fmt::format("F[40](E{}==1)\n", i);
        run_tutti({"screen", "--model", scratch.write("m.csv", model), "--properties",
                   scratch.write("p.csv", properties), "--order", "2", "--runs", "7", "-o",
                   scratch / "out", "--json"})
            .json();
        return scratch / "out/report.html";
    };
    Browser browser;
    browser.open(screen(62));
    EXPECT_EQ(status_after_filtering(browser, "mutants", "E61=1", "input"),
              "Rows 1 to 20 of 123 that match \"E61=1\"");
    // As after Back, when the browser fills the box again.
    EXPECT_EQ(status_after_filtering(browser, "mutants", "IL4", "pageshow"),
              "No row matches \"IL4\"");
    browser.open(screen(120));
    EXPECT_THAT(status_after_filtering(browser, "mutants", "IL4", "input"),
                HasSubstr("among the 5,000 of 28,800 rows that this page holds"));
}

TEST(Report, KeepsMarkupAndFormulasInNamesAndSentencesAsText) {
    const std::string markup =
        R"x(</td></template></script><img src=x onerror="alert(1)">&amp;'"]]>)x";
    const std::string formula = "=HYPERLINK(\"x\")";
    const Scratch scratch;
    const auto events = scratch.write(
        "events.csv",
        "Regulator Name,Regulated Name,Sign,Paper IDs,Statements\n" +
            delimited_line({"RAF", "ERK", "+", "PMC123, 456, javascript:alert(1)", markup}, ',') +
            delimited_line({formula, markup, "+", formula, formula}, ','));
    const auto properties = scratch.write(
        "p.csv", "name,scenario,formula\n" + delimited_line({markup, "1", "F[400](ERK==1)"}, ',') +
                     delimited_line({formula, "1", "F[400](MYC==1)"}, ','));
    const auto out = scratch / "out";
    run_tutti({"extend", "--model", example("egfr/model.csv"), "--events", events, "--properties",
               properties, "-o", out, "--json"})
        .json();

    Browser browser;
    browser.open(out / "report.html");
    EXPECT_EQ(column_of(browser, "property_results", "name"), (Texts{markup, formula}));
    EXPECT_EQ(column_of(browser, "edge_evidence", "sentence").front(), markup);
    EXPECT_EQ(browser.evaluate("document.querySelectorAll('img, script').length"), 1);
    EXPECT_THAT(Texts(browser.evaluate(
                    "[...new Set([...document.querySelectorAll('main a')].map(a => a.href))]")),
                UnorderedElementsAre("https://pmc.ncbi.nlm.nih.gov/articles/PMC123/",
                                     "https://pubmed.ncbi.nlm.nih.gov/456/"));
    EXPECT_THAT(browser.complaints(), IsEmpty());

    browser.open(out / "properties.svg");
    EXPECT_EQ(browser.evaluate("document.querySelectorAll('parsererror, img').length"), 0);
    EXPECT_THAT(std::string(browser.evaluate("document.documentElement.textContent")),
                HasSubstr(markup.substr(0, 40)));
    for (const auto& [name, bytes] : contents_of(out)) {
        if (!name.ends_with(".tsv") && !name.ends_with(".csv")) continue;
        for (const auto& cells :
             parse_delimited(bytes, name.ends_with(".tsv") ? '\t' : ',', name)) {
            for (const auto& cell : cells) EXPECT_FALSE(cell.starts_with('=')) << name;
        }
    }
}

}  // namespace
}  // namespace tutti::testing
