#pragma once

#include <hdf5.h>

#include <mutex>
#include <stdexcept>

namespace tutti {

struct Hdf5Failure : std::runtime_error {
    Hdf5Failure() : std::runtime_error("HDF5 could not build results.h5") {}
};

template <class Status>
Status checked(Status status) {
    if (status < 0) throw Hdf5Failure();
    return status;
}

/// Owns any kind of HDF5 identifier.
class Handle {
public:
    explicit Handle(hid_t id) : id_(checked(id)) {}
    Handle(const Handle&) = delete;
    Handle& operator=(const Handle&) = delete;
    ~Handle() { H5Idec_ref(id_); }

    operator hid_t() const { return id_; }

private:
    hid_t id_;
};

/// The sole use of the library, many builds of which are not thread-safe.
class Hdf5Turn {
public:
    /// Thread-safe builds print errors unless each thread says otherwise.
    Hdf5Turn() { H5Eset_auto2(H5E_DEFAULT, nullptr, nullptr); }

private:
    static inline std::mutex one_at_a_time;
    std::lock_guard<std::mutex> lock_{one_at_a_time};
};

}  // namespace tutti
