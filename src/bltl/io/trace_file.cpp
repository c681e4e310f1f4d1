#include "bltl/io/trace_file.hpp"

#include <fmt/core.h>

#include <utility>

#include "base/core/collections.hpp"
#include "base/core/name_index.hpp"
#include "base/core/text.hpp"
#include "base/table/delimited.hpp"
#include "base/table/grid.hpp"
#include "model/names.hpp"
#include "tutti/error.hpp"

namespace tutti {
namespace {

constexpr std::string_view run_heading = "Run #";

using Words = std::vector<std::string_view>;

/// The lines of a file that hold anything.
class TextLines {
public:
    explicit TextLines(const InputFile& file)
        : name_(file.name), text_(decode_text(file)), lines_(lines_of(text_)) {}

    /// What `read(line, words)` returns for the next, or false at the end.
    bool next(const auto& read) {
        while (number_ < lines_.size()) {
            const auto line = trim(lines_[number_++]);
            if (line.empty()) continue;
            try {
                return read(line, split(line, " \t"));
            } catch (const InputError& error) {
                throw InputError(place_of_line(name_, number_), error.what());
            }
        }
        return false;
    }

private:
    std::string name_;
    std::string text_;
    std::vector<std::string_view> lines_;
    std::size_t number_ = 0;
};

double number_in(std::string_view word) {
    const auto number = parse_number(word);
    if (!number) throw InputError(fmt::format("{} is no number; correct it", excerpt(word)));
    return *number;
}

class TraceReader {
public:
    bool read(std::string_view line, const Words& words) {
        if (line.starts_with("Frequency Summary")) return false;
        if (line.starts_with(run_heading)) {
            if (by_element_) end_run();
            by_element_ = true;
        } else if (by_element_) {
            read_element(words);
        } else if (variables_.empty()) {
            read_header(split(line, "# \t"));
        } else if (!line.starts_with('#')) {
            read_row(words);
        }
        return true;
    }

    void end_run() {
        ended_.push_back(std::exchange(run_, {}));
        is_first_run_ = false;
    }

    /// Hands on the runs that have ended since the last call.
    void deliver(const InputFile& file, const TraceSink& take) {
        for (const auto& run : std::exchange(ended_, {})) {
            if (run.rows.empty() || run.rows.front().size() != variables_.size()) {
                throw InputError(
                    {file.name},
                    "holds no runs, only a summary, or a run cut short; save whole runs");
            }
            take(variables_, run);
        }
    }

    /// "# time A B step".
    void read_header(const Words& words) {
        if (words.size() < 2 || !is_one_of(words.front(), {"time", "step"})) {
            throw InputError(
                "this is no trace; give a table with a column 'step', or a file that begins with "
                "'# time' or 'Run #'");
        }
        variables_.assign(words.begin() + 1, words.end());
    }

    void read_row(const Words& words) {
        if (words.size() != 1 + variables_.size()) {
            throw InputError(
                "this row and the header differ in length; give one number for each name");
        }
        const double time = number_in(words.front());
        // Nothing separates runs but the clock starting again.
        if (!run_.times.empty() && time <= run_.times.back()) {
            if (time != run_.times.front()) {
                throw InputError("time must increase, or start again for the next run");
            }
            end_run();
        }
        run_.times.push_back(time);
        run_.rows.push_back(mapped(std::span(words).subspan(1), number_in));
    }

private:
    /// "NAME|L| x0 x1 ..."
    void read_element(const Words& words) {
        auto& [times, rows] = run_;
        const auto name = words.front().substr(0, words.front().find('|'));
        if (rows.empty()) {
            rows.resize(words.size() - 1);
            times = mapped(indices(rows.size()),
                           [](std::size_t row) { return static_cast<double>(row); });
        }
        if (is_first_run_) variables_.emplace_back(name);
        const auto column = rows.empty() ? variables_.size() : rows.front().size();
        if (words.size() != rows.size() + 1 || column >= variables_.size() ||
            variables_[column] != name) {
            throw InputError(
                "every run must list the same elements, each with equally many levels");
        }
        for (std::size_t row = 0; row < rows.size(); ++row) {
            rows[row].push_back(number_in(words[row + 1]));
        }
    }

    std::vector<std::string> variables_;
    Trace run_;
    std::vector<Trace> ended_;
    bool is_first_run_ = true;
    bool by_element_ = false;
};

/// The column of time, then those of the elements. Empty if this is no header of a table of runs.
std::vector<std::size_t> columns_of(const Cells& header) {
    auto columns = indices(header.size());
    const auto is_run = [](const std::string& name) { return is_one_of(name, {"run"}); };
    const std::size_t run = std::ranges::find_if(header, is_run) - header.begin();
    std::erase_if(columns, [&](std::size_t i) { return i == run || header[i].empty(); });
    const auto time = std::ranges::find_if(columns, [&](std::size_t i) {
        return is_one_of(header[i], {"time", "step"});
    });
    if (time == columns.end() || header.front().starts_with('#')) return {};
    std::rotate(columns.begin(), time, time + 1);
    return columns;
}

/// Returns false, having read nothing, for a file of DiSH.
bool read_table(const InputFile& file, TraceReader& reader, const TraceSink& take) {
    if (trim(file.bytes).starts_with(run_heading)) return false;
    const Grid grid(file);
    const auto columns = columns_of(grid.first_row());
    if (columns.empty()) return false;
    bool is_header = true;
    grid.for_each_row([&](std::size_t row, const Cells& cells) {
        const auto words = mapped(columns, [&](std::size_t i) {
            return i < cells.size() ? std::string_view(cells[i]) : std::string_view();
        });
        parse_at(grid.place(row), [&] {
            std::exchange(is_header, false) ? reader.read_header(words) : reader.read_row(words);
        });
        reader.deliver(file, take);
    });
    return true;
}

}  // namespace

void read_traces(const InputFile& file, const TraceSink& take) {
    TraceReader reader;
    if (!read_table(file, reader, take)) {
        const auto read = [&](std::string_view line, const Words& words) {
            return reader.read(line, words);
        };
        for (TextLines lines(file); lines.next(read);) reader.deliver(file, take);
    }
    reader.end_run();
    reader.deliver(file, take);
}

std::vector<std::vector<ElementId>> read_orders(const InputFile& file, const Model& model) {
    const auto names = element_index(model);
    std::vector<std::vector<ElementId>> orders;
    const auto read = [&](std::string_view line, const Words& words) {
        if (line.starts_with(run_heading) || orders.empty()) orders.emplace_back();
        for (const auto word : line.starts_with(run_heading) ? Words{} : words) {
            const auto id = names.find(word);
            if (!id) throw InputError(names.complaint(word));
            orders.back().emplace_back(*id);
        }
        return true;
    };
    for (TextLines lines(file); lines.next(read);) {
    }
    if (orders.empty()) throw InputError({file.name}, "names no element; list one for each step");
    return orders;
}

}  // namespace tutti
