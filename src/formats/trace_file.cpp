#include "tutti/formats/trace_file.hpp"

#include <fmt/core.h>

#include "tutti/core/collections.hpp"
#include "tutti/core/error.hpp"
#include "tutti/core/name_index.hpp"
#include "tutti/core/text.hpp"
#include "tutti/table/delimited.hpp"

namespace tutti {
namespace {

constexpr std::string_view run_heading = "Run #";

using Words = std::vector<std::string_view>;

/// Calls `read(line, words)` for each line that holds anything, until it returns false.
void for_each_line(const InputFile& file, const auto& read) {
    const auto text = decode_text(file);
    std::size_t number = 0;
    for (const auto line : lines_of(text)) {
        ++number;
        const auto words = split(line, " \t");
        if (words.empty()) continue;
        try {
            if (!read(trim(line), words)) return;
        } catch (const InputError& error) {
            throw InputError(place_of_line(file.name, number), error.what());
        }
    }
}

double number_in(std::string_view word) {
    const auto number = parse_number(word);
    if (!number) throw InputError(fmt::format("{} is no number; correct it", excerpt(word)));
    return *number;
}

class TraceReader {
public:
    SavedRuns saved;

    bool read(std::string_view line, const Words& words) {
        if (line.starts_with("Frequency Summary")) return false;
        if (line.starts_with(run_heading)) {
            by_element_ = true;
            saved.traces.emplace_back();
        } else if (by_element_) {
            read_element(words);
        } else if (saved.variables.empty()) {
            read_header(split(line, "# \t"));
        } else if (!line.starts_with('#')) {
            read_row(words);
        }
        return true;
    }

private:
    /// "NAME|L| x0 x1 ..."
    void read_element(const Words& words) {
        auto& [times, rows] = saved.traces.back();
        const auto name = words.front().substr(0, words.front().find('|'));
        if (rows.empty()) {
            rows.resize(words.size() - 1);
            times = mapped(indices(rows.size()),
                           [](std::size_t row) { return static_cast<double>(row); });
        }
        if (saved.traces.size() == 1) saved.variables.emplace_back(name);
        const auto column = rows.empty() ? saved.variables.size() : rows.front().size();
        if (words.size() != rows.size() + 1 || column >= saved.variables.size() ||
            saved.variables[column] != name) {
            throw InputError(
                "every run must list the same elements, each with equally many levels");
        }
        for (std::size_t row = 0; row < rows.size(); ++row) {
            rows[row].push_back(number_in(words[row + 1]));
        }
    }

    /// "# time A B step", or "run step A B".
    void read_header(const Words& words) {
        time_column_ = !words.empty() && is_one_of(words.front(), {"run"}) ? 1 : 0;
        if (words.size() <= time_column_ + 1 || !is_one_of(words[time_column_], {"time", "step"})) {
            throw InputError(
                "this is no trace; give a file that begins with '# time', 'Run #' or 'run step'");
        }
        saved.variables.assign(words.begin() + static_cast<std::ptrdiff_t>(time_column_) + 1,
                               words.end());
    }

    void read_row(const Words& words) {
        if (words.size() != time_column_ + 1 + saved.variables.size()) {
            throw InputError(
                "this row and the header differ in length; give one number for each name");
        }
        const double time = number_in(words[time_column_]);
        // Nothing separates runs but the clock starting again.
        if (saved.traces.empty() || time <= saved.traces.back().times.back()) {
            if (!saved.traces.empty() && time != saved.traces.front().times.front()) {
                throw InputError("time must increase, or start again for the next run");
            }
            saved.traces.emplace_back();
        }
        saved.traces.back().times.push_back(time);
        saved.traces.back().rows.push_back(
            mapped(std::span(words).subspan(time_column_ + 1), number_in));
    }

    bool by_element_ = false;
    std::size_t time_column_ = 0;
};

}  // namespace

SavedRuns read_traces(const InputFile& file) {
    TraceReader reader;
    for_each_line(
        file, [&](std::string_view line, const Words& words) { return reader.read(line, words); });
    const auto& traces = reader.saved.traces;
    if (traces.empty() || !std::ranges::all_of(traces, [&](const Trace& trace) {
            return !trace.rows.empty() &&
                   trace.rows.front().size() == reader.saved.variables.size();
        })) {
        throw InputError({file.name},
                         "holds no runs, only a summary, or a run cut short; save whole runs");
    }
    return std::move(reader.saved);
}

std::vector<std::vector<ElementId>> read_orders(const InputFile& file, const Model& model) {
    const NameIndex names(variables_of(model));
    std::vector<std::vector<ElementId>> orders;
    for_each_line(file, [&](std::string_view line, const Words& words) {
        if (line.starts_with(run_heading) || orders.empty()) orders.emplace_back();
        for (const auto word : line.starts_with(run_heading) ? Words{} : words) {
            const auto id = names.find(word);
            if (!id) throw InputError(names.complaint(word));
            orders.back().emplace_back(*id);
        }
        return true;
    });
    if (orders.empty()) throw InputError({file.name}, "names no element; list one for each step");
    return orders;
}

}  // namespace tutti
