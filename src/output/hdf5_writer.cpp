#include "base/core/overloaded.hpp"
#include "output/hdf5_handle.hpp"
#include "output/hdf5_image.hpp"
#include "output/table_view.hpp"

namespace tutti {
namespace {

class Writer {
public:
    Writer() {
        checked(H5Tset_size(text_type_, H5T_VARIABLE));
        checked(H5Tset_cset(text_type_, H5T_CSET_UTF8));
        // Time stamps would make equal results differ.
        checked(H5Pset_obj_track_times(group_options_, false));
        checked(H5Pset_obj_track_times(dataset_options_, false));
        checked(H5Pset_link_creation_order(group_options_,
                                           H5P_CRT_ORDER_TRACKED | H5P_CRT_ORDER_INDEXED));
        checked(H5Pset_attr_creation_order(group_options_, H5P_CRT_ORDER_TRACKED));
    }

    Handle group(hid_t parent, const std::string& name) const {
        return Handle(H5Gcreate2(parent, name.c_str(), H5P_DEFAULT, group_options_, H5P_DEFAULT));
    }

    static void attribute(hid_t object, const std::string& name, hid_t type, const void* value) {
        const Handle space(H5Screate(H5S_SCALAR));
        const Handle made(H5Acreate2(object, name.c_str(), type, space, H5P_DEFAULT, H5P_DEFAULT));
        checked(H5Awrite(made, type, value));
    }

    void attribute(hid_t object, const std::string& name, const std::string& text) const {
        const char* pointer = text.c_str();
        attribute(object, name, text_type_, &pointer);
    }

    void dataset(hid_t parent, const std::string& name, hid_t type,
                 const std::vector<hsize_t>& shape, const void* values,
                 std::optional<hid_t> stored_type = {}) const {
        const Handle space(H5Screate_simple(static_cast<int>(shape.size()), shape.data(), nullptr));
        const Handle made(H5Dcreate2(parent, name.c_str(), stored_type.value_or(type), space,
                                     H5P_DEFAULT, dataset_options_, H5P_DEFAULT));
        if (shape.front() > 0) checked(H5Dwrite(made, type, H5S_ALL, H5S_ALL, H5P_DEFAULT, values));
    }

    void texts(hid_t parent, const std::string& name,
               const std::vector<std::string>& values) const {
        std::size_t widest = 1;
        std::size_t total = 0;
        for (const auto& text : values) {
            widest = std::max(widest, text.size());
            total += text.size();
        }
        // Texts of one width are written ten times as fast, but each pays for the longest.
        constexpr std::size_t cost_of_own_width = 64;
        if (widest * values.size() > total + cost_of_own_width * values.size()) {
            const auto pointers = mapped(values, [](const auto& text) { return text.c_str(); });
            dataset(parent, name, text_type_, {values.size()}, pointers.data());
            return;
        }
        const Handle type(H5Tcopy(H5T_C_S1));
        checked(H5Tset_cset(type, H5T_CSET_UTF8));
        checked(H5Tset_size(type, widest));
        checked(H5Tset_strpad(type, H5T_STR_NULLPAD));
        std::string padded(widest * values.size(), '\0');
        for (std::size_t i = 0; i < values.size(); ++i) values[i].copy(&padded[i * widest], widest);
        dataset(parent, name, type, {values.size()}, padded.data());
    }

    void table(hid_t file, const ResultTable& contents) const {
        const auto parent = group(file, contents.name);
        attribute(parent, "also_in", contents.has_plain_file ? contents.name + ".tsv" : "");
        for (const auto& column : contents.columns) {
            const auto write = [&](hid_t type, const auto& values) {
                dataset(parent, column.name, type, {values.size()}, values.data());
            };
            std::visit(
                Overloaded{
                    [&](const std::vector<double>& values) { write(H5T_NATIVE_DOUBLE, values); },
                    [&](const std::vector<std::int64_t>& values) {
                        write(H5T_NATIVE_INT64, values);
                    },
                    [&](const std::vector<std::string>& values) {
                        texts(parent, column.name, values);
                    },
                },
                column.values);
        }
        if (const auto& block = contents.block) {
            const auto width = block->headers.size();
            dataset(parent, block->name, H5T_NATIVE_DOUBLE, {row_count(contents), width},
                    block->values.data());
            texts(parent, block->name + "_columns", block->headers);
        }
    }

private:
    Handle text_type_{H5Tcopy(H5T_C_S1)};
    Handle group_options_{H5Pcreate(H5P_GROUP_CREATE)};
    Handle dataset_options_{H5Pcreate(H5P_DATASET_CREATE)};
};

void write_provenance(const Writer& writer, hid_t file, const Provenance& provenance) {
    Writer::attribute(file, "format_version", H5T_NATIVE_INT, &results_format_version);
    writer.attribute(file, "program_version", provenance.program_version);
    writer.attribute(file, "command", provenance.command);
    Writer::attribute(file, "seed", H5T_NATIVE_UINT64, &provenance.seed);

    const auto options = writer.group(file, "options");
    for (const auto& [name, value] : provenance.options) writer.attribute(options, name, value);

    writer.table(file, input_table(provenance));
}

}  // namespace

std::string hdf5_image(const Results& results) {
    const Hdf5Turn turn;
    constexpr std::size_t growth = 1U << 20U;
    const Handle access(H5Pcreate(H5P_FILE_ACCESS));
    checked(H5Pset_fapl_core(access, growth, /*backing_store=*/false));
    // HDF5 first looks for a file of this name, and would read one that it found.
    const Handle file(H5Fcreate("/dev/null/results.h5", H5F_ACC_TRUNC, H5P_DEFAULT, access));

    const Writer writer;
    write_provenance(writer, file, results.provenance);
    writer.attribute(file, "answer", results.answer);
    for (const auto& table : results.tables) writer.table(file, table);
    for (const auto& [name, width, values] : results.matrices) {
        // Millions of counts of runs would make most of the file.
        const bool are_small = std::ranges::all_of(
            values, [](std::int64_t count) { return std::in_range<std::int16_t>(count); });
        writer.dataset(file, name, H5T_NATIVE_INT64, {values.size() / width, width}, values.data(),
                       are_small ? H5T_STD_I16LE : H5T_STD_I64LE);
    }

    checked(H5Fflush(file, H5F_SCOPE_GLOBAL));
    std::string image(checked(H5Fget_file_image(file, nullptr, 0)), '\0');
    checked(H5Fget_file_image(file, image.data(), image.size()));
    return image;
}

}  // namespace tutti
