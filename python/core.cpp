#include <pybind11/pybind11.h>
#include <pybind11/stl.h>

#include <chrono>
#include <future>
#include <mutex>
#include <utility>

#include "tutti/commands.hpp"
#include "tutti/error.hpp"
#include "tutti/model_text.hpp"

namespace tutti {
namespace {

namespace py = pybind11;

/// A path need not be UTF-8.
py::str decoded(std::string_view text) {
    return py::reinterpret_steal<py::str>(
        PyUnicode_DecodeUTF8(text.data(), static_cast<Py_ssize_t>(text.size()), "surrogateescape"));
}

/// Keeps what the working threads say until Python's thread asks, so that they never need the GIL.
class ProgressQueue : public Progress {
public:
    void begin(std::string_view stage) override {
        const std::lock_guard lock(mutex_);
        stage_ = stage;
    }

    void advance(std::size_t done, std::size_t total) override {
        const std::lock_guard lock(mutex_);
        counts_ = {done, total};
    }

    void warn(std::string_view message) override {
        const std::lock_guard lock(mutex_);
        warnings_.emplace_back(message);
    }

    void deliver(const py::object& on_progress, const py::object& on_warning) {
        std::unique_lock lock(mutex_);
        const auto warnings = std::exchange(warnings_, {});
        const auto counts = std::exchange(counts_, {});
        const auto stage = stage_;
        lock.unlock();
        for (const auto& warning : warnings) on_warning(decoded(warning));
        if (counts && !on_progress.is_none()) on_progress(stage, counts->first, counts->second);
    }

private:
    std::mutex mutex_;
    std::string stage_ = "running";
    std::optional<std::pair<std::size_t, std::size_t>> counts_;
    std::vector<std::string> warnings_;
};

/// The command runs on a thread of its own, since only Python's main thread hears Ctrl-C.
Result call_from_python(const std::string& command,
                        const std::map<std::string, std::vector<std::string>>& options,
                        std::map<std::string, std::string> files, std::optional<int> communicator,
                        const py::object& on_progress, const py::object& on_warning) {
    std::vector<GivenOption> given;
    given.reserve(options.size());
    for (const auto& [key, values] : options) given.push_back({key, values});
    ProgressQueue progress;
    std::stop_source stop;
    Context context{.stop = stop.get_token(), .progress = &progress, .files = std::move(files)};
    if (communicator) context.communicator = {*communicator};

    auto running = std::async(std::launch::async, [&] { return call(context, command, given); });
    const auto has_ended = [&] {
        const py::gil_scoped_release release;
        return running.wait_for(std::chrono::milliseconds(50)) == std::future_status::ready;
    };
    try {
        for (bool ended = false; !ended;) {
            ended = has_ended();
            if (PyErr_CheckSignals() != 0) throw py::error_already_set();
            progress.deliver(on_progress, on_warning);
        }
    } catch (const py::error_already_set&) {
        stop.request_stop();
        while (!has_ended()) {
        }
        throw;
    }
    return running.get();
}

template <class Number>
py::object as_python(const std::vector<Number>& numbers) {
    return py::make_tuple(
        std::is_integral_v<Number> ? "int64" : "float64",
        py::bytes(reinterpret_cast<const char*>(numbers.data()), numbers.size() * sizeof(Number)));
}

py::object as_python(const std::vector<std::string>& texts) {
    py::list list;
    for (const auto& text : texts) list.append(decoded(text));
    return list;
}

/// Pairs of a header and a list of texts, or of a header and the type and bytes of numbers.
py::list columns_of(const Result& result, const std::string& name) {
    const auto& table = result.table(name);
    py::list columns;
    for (const auto& [header, values] : table.columns) {
        columns.append(py::make_tuple(
            header, std::visit([](const auto& all) { return as_python(all); }, values)));
    }
    for (std::size_t column = 0; table.block && column < table.block->headers.size(); ++column) {
        const auto& [block_name, headers, values] = *table.block;
        std::vector<double> numbers;
        for (auto i = column; i < values.size(); i += headers.size()) numbers.push_back(values[i]);
        columns.append(py::make_tuple(decoded(headers[column]), as_python(numbers)));
    }
    return columns;
}

void bind_descriptions(py::module_& module) {
    using Arity = OptionDescription::Arity;
    py::class_<OptionDescription>(module, "Option")
        .def_property_readonly("key", &OptionDescription::key)
        .def_property_readonly("is_path", &OptionDescription::is_path)
        .def_property_readonly(
            "is_flag", [](const OptionDescription& one) { return one.arity == Arity::flag; })
        .def_property_readonly(
            "takes_many", [](const OptionDescription& one) { return one.arity == Arity::many; })
        .def_readonly("name", &OptionDescription::name)
        .def_readonly("value_name", &OptionDescription::value_name)
        .def_readonly("help", &OptionDescription::help)
        .def_readonly("fallback", &OptionDescription::fallback)
        .def_readonly("required", &OptionDescription::required);
    py::class_<CommandDescription>(module, "Command")
        .def_readonly("name", &CommandDescription::name)
        .def_readonly("purpose", &CommandDescription::purpose)
        .def_readonly("options", &CommandDescription::options);
    module.def("describe_commands", describe_commands);
    module.def("version", version);
}

void bind_result(py::module_& module) {
    py::class_<Result>(module, "Result")
        .def_property_readonly("answer", [](const Result& one) { return decoded(one.answer); })
        .def_property_readonly("summary", [](const Result& one) { return decoded(one.summary); })
        .def_property_readonly("folder",
                               [](const Result& one) { return decoded(one.folder.native()); })
        .def_property_readonly("warnings",
                               [](const Result& one) { return as_python(one.warnings); })
        .def_readonly("json", &Result::json)
        .def("report", [](const Result& one) { return decoded(one.report ? one.report() : ""); })
        .def("columns", columns_of)
        .def("table_names", [](const Result& one) {
            py::list names;
            for (const auto& table : one.tables) names.append(table.name);
            return names;
        });
}

py::dict levels_in(const std::string& name, const std::string& bytes, const std::string& encoding) {
    py::dict levels;
    for (const auto& element : parse_model(name, bytes, encoding).elements) {
        levels[decoded(element.variable)] = element.levels;
    }
    return levels;
}

void translate_input_error(std::exception_ptr thrown) {
    try {
        std::rethrow_exception(std::move(thrown));
    } catch (const InputError& error) {
        const auto type = py::module_::import("tutti._errors").attr("InputError");
        const auto [file, row, column] = error.place();
        PyErr_SetObject(type.ptr(),
                        type(decoded(error.what()), decoded(file), row, decoded(column)).ptr());
    }
}

}  // namespace
}  // namespace tutti

PYBIND11_MODULE(_core, module) {
    pybind11::register_local_exception_translator(tutti::translate_input_error);
    tutti::bind_descriptions(module);
    tutti::bind_result(module);
    module.def("call", tutti::call_from_python);
    module.def("levels_in", tutti::levels_in);
}
