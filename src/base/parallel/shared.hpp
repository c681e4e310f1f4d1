#pragma once

#include <memory>

namespace tutti {

/// Lets jobs share a value on one rank, and carry it to the others.
template <class T>
struct Shared {
    std::shared_ptr<T> value = std::make_shared<T>();

    const T& operator*() const { return *value; }
    const T* operator->() const { return value.get(); }
    void fields(auto&& visit) { visit(*value); }
};

}  // namespace tutti
