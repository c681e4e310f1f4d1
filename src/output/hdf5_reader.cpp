#include <fmt/core.h>

#include <algorithm>
#include <cstring>

#include "output/hdf5_handle.hpp"
#include "output/hdf5_image.hpp"
#include "output/table_view.hpp"
#include "tutti/error.hpp"

namespace tutti {
namespace {

using Texts = std::vector<std::string>;

Texts members_of(hid_t group, H5_index_t order) {
    Texts names;
    const auto note = [](hid_t /*group*/, const char* name, const H5L_info_t* link, void* list) {
        // Other links would lead out of the file.
        if (link->type == H5L_TYPE_HARD) static_cast<Texts*>(list)->emplace_back(name);
        return 0;
    };
    checked(H5Literate(group, order, H5_ITER_INC, nullptr, note, &names));
    return names;
}

/// Takes over a text that HDF5 has allocated.
std::string adopt(char* text) {
    std::string copy = text != nullptr ? text : "";
    H5free_memory(text);
    return copy;
}

std::string text_attribute(hid_t object, const char* name) {
    const Handle attribute(H5Aopen(object, name, H5P_DEFAULT));
    const Handle type(H5Aget_type(attribute));
    if (H5Tis_variable_str(type) <= 0 ||
        H5Sget_simple_extent_npoints(Handle(H5Aget_space(attribute))) != 1) {
        throw Hdf5Failure();
    }
    char* text = nullptr;
    checked(H5Aread(attribute, type, static_cast<void*>(&text)));
    return adopt(text);
}

std::uint64_t count_attribute(hid_t object, const char* name) {
    const Handle attribute(H5Aopen(object, name, H5P_DEFAULT));
    if (H5Sget_simple_extent_npoints(Handle(H5Aget_space(attribute))) != 1) throw Hdf5Failure();
    std::uint64_t count = 0;
    checked(H5Aread(attribute, H5T_NATIVE_UINT64, &count));
    return count;
}

class Dataset {
public:
    Dataset(hid_t parent, const std::string& name)
        : set_(H5Dopen2(parent, name.c_str(), H5P_DEFAULT)) {
        const Handle space(H5Dget_space(set_));
        shape_.resize(checked(H5Sget_simple_extent_ndims(space)));
        checked(H5Sget_simple_extent_dims(space, shape_.data(), nullptr));
        size_ = checked(H5Sget_simple_extent_npoints(space));
        // Nothing is stored compressed, so a size that the file cannot back is damage.
        if (size_ > H5Dget_storage_size(set_)) throw Hdf5Failure();
    }

    bool is_matrix() const { return shape_.size() == 2; }
    std::size_t width() const { return shape_.at(1); }

    template <class T>
    std::vector<T> values(hid_t type, std::size_t each = 1) const {
        std::vector<T> all(size_ * each);
        if (size_ > 0) {
            checked(
                H5Dread(set_, type, H5S_ALL, H5S_ALL, H5P_DEFAULT, static_cast<void*>(all.data())));
        }
        return all;
    }

    Texts texts() const {
        if (H5Tis_variable_str(type_) > 0) return mapped(values<char*>(type_), adopt);
        const auto width = H5Tget_size(type_);
        const auto padded = values<char>(type_, width);
        return mapped(indices(size_), [&](std::size_t i) {
            return std::string(&padded[i * width], strnlen(&padded[i * width], width));
        });
    }

    decltype(ResultTable::Column::values) column() const {
        const auto kind = H5Tget_class(type_);
        if (kind == H5T_STRING) return texts();
        if (kind == H5T_INTEGER) return values<std::int64_t>(H5T_NATIVE_INT64);
        return values<double>(H5T_NATIVE_DOUBLE);
    }

private:
    Handle set_;
    Handle type_{H5Dget_type(set_)};
    std::vector<hsize_t> shape_;
    std::size_t size_ = 0;
};

ResultTable read_table(hid_t group, std::string name) {
    ResultTable table{std::move(name)};
    table.has_plain_file = !text_attribute(group, "also_in").empty();
    for (const auto& member : members_of(group, H5_INDEX_CRT_ORDER)) {
        const Dataset set(group, member);
        if (set.is_matrix()) {
            table.block = {member, {}, set.values<double>(H5T_NATIVE_DOUBLE)};
        } else if (table.block) {
            table.block->headers = set.texts();
        } else {
            table.columns.push_back({member, set.column()});
        }
    }
    const auto rows = row_count(table);
    const auto fits = [&](const ResultTable::Column& column) { return size_of(column) == rows; };
    if (!std::ranges::all_of(table.columns, fits) ||
        (table.block && table.block->values.size() != rows * table.block->headers.size())) {
        throw Hdf5Failure();
    }
    return table;
}

void read_options(hid_t group, Provenance& provenance) {
    Texts names;
    const auto note = [](hid_t /*group*/, const char* name, const H5A_info_t* /*info*/,
                         void* list) {
        static_cast<Texts*>(list)->emplace_back(name);
        return 0;
    };
    checked(H5Aiterate2(group, H5_INDEX_CRT_ORDER, H5_ITER_INC, nullptr, note, &names));
    for (const auto& name : names) {
        provenance.options.emplace_back(name, text_attribute(group, name.c_str()));
    }
}

Results read_contents(hid_t file) {
    Results results{{text_attribute(file, "command"), text_attribute(file, "program_version"),
                     count_attribute(file, "seed")}};
    results.answer = text_attribute(file, "answer");
    for (const auto& name : members_of(file, H5_INDEX_NAME)) {
        const Handle object(H5Oopen(file, name.c_str(), H5P_DEFAULT));
        if (H5Iget_type(object) == H5I_DATASET) {
            const Dataset set(file, name);
            if (!set.is_matrix()) throw Hdf5Failure();
            results.matrices.push_back(
                {name, set.width(), set.values<std::int64_t>(H5T_NATIVE_INT64)});
        } else if (name == "options") {
            read_options(object, results.provenance);
        } else if (name == "inputs") {
            const auto inputs = read_table(object, name);
            results.provenance.inputs = mapped(TableView(inputs), [](const TableRow& row) {
                return Provenance::Input{row.text("role"), row.text("path"), row.text("sha256")};
            });
        } else {
            results.tables.push_back(read_table(object, name));
        }
    }
    return results;
}

}  // namespace

Results read_results(const std::filesystem::path& path) try {
    if (!std::filesystem::exists(path)) throw InputError({path}, "does not exist; check the path");
    const Hdf5Turn turn;
    // Clusters' file systems may have no locks, and we never change a file in place.
    const Handle access(H5Pcreate(H5P_FILE_ACCESS));
    checked(H5Pset_file_locking(access, /*use_file_locking=*/false, /*ignore_when_disabled=*/true));
    const Handle file(H5Fopen(path.c_str(), H5F_ACC_RDONLY, access));
    if (const auto version = count_attribute(file, "format_version");
        version > results_format_version) {
        throw InputError({path},
                         fmt::format("has format version {}; open it with a newer tutti", version));
    }
    return read_contents(file);
} catch (const Hdf5Failure&) {
    throw InputError({path}, "is damaged, or is not a results.h5 that tutti wrote");
}

}  // namespace tutti
