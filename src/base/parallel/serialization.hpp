#pragma once

// In Boost 1.74 the archive headers must come first.
#include <boost/archive/binary_iarchive.hpp>
#include <boost/archive/binary_oarchive.hpp>

#include <boost/serialization/string.hpp>
#include <boost/serialization/utility.hpp>
#include <boost/serialization/vector.hpp>
#include <cstddef>
#include <optional>
#include <sstream>
#include <string>
#include <variant>

// A type travels between ranks by listing its members in `fields`, and so needs no Boost header.
namespace boost::serialization {

template <class T>
concept HasFields = requires(T& value) {
    value.fields([](auto&...) {});
};

template <class T>
inline constexpr bool is_plain_value = HasFields<T>;
template <class T>
inline constexpr bool is_plain_value<std::vector<T>> = true;
template <class T>
inline constexpr bool is_plain_value<std::optional<T>> = true;
template <class First, class Second>
inline constexpr bool is_plain_value<std::pair<First, Second>> = true;

/// These need none of Boost's bookkeeping for each class and object, which is slow.
template <class T>
concept PlainValue = is_plain_value<T>;

template <PlainValue T>
struct implementation_level<T> : mpl::int_<object_serializable> {};

template <PlainValue T>
struct tracking_level<T> : mpl::int_<track_never> {};

template <class Archive, HasFields T>
void serialize(Archive& archive, T& value, const unsigned int /*version*/) {
    value.fields([&](auto&... members) { ((archive & members), ...); });
}

template <class Archive, class T>
void serialize(Archive& archive, std::optional<T>& value, const unsigned int /*version*/) {
    bool present = value.has_value();
    (archive & present);
    if (present && !value) value.emplace();
    if (present) (archive & *value);
}

template <class Archive, class... Alternatives>
void serialize(Archive& archive, std::variant<Alternatives...>& value,
               const unsigned int /*version*/) {
    std::size_t index = value.index();
    (archive & index);
    if (index != value.index()) {
        std::size_t next = 0;
        ((next++ == index ? void(value.template emplace<Alternatives>()) : void()), ...);
    }
    std::visit([&](auto& alternative) { (archive & alternative); }, value);
}

}  // namespace boost::serialization

namespace tutti {

template <class T>
std::string to_bytes(const T& value) {
    std::ostringstream stream;
    boost::archive::binary_oarchive(stream, boost::archive::no_codecvt) << value;
    return std::move(stream).str();
}

template <class T>
T from_bytes(const std::string& bytes) {
    std::istringstream stream(bytes);
    T value{};
    boost::archive::binary_iarchive(stream, boost::archive::no_codecvt) >> value;
    return value;
}

}  // namespace tutti
