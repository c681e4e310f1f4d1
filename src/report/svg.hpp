#pragma once

#include <cstdint>
#include <pugixml.hpp>
#include <span>
#include <string>
#include <string_view>

namespace tutti {

struct Point {
    double x;
    double y;
};

struct Colour {
    std::uint8_t red, green, blue;

    /// This colour at `strength` 1, white at 0.
    Colour tint(double strength) const;
};

// From Okabe and Ito's palette, which colour-blind readers can tell apart.
inline constexpr Colour blue{0, 114, 178};
inline constexpr Colour vermilion{213, 94, 0};
inline constexpr Colour grey{110, 110, 110};

struct TextStyle {
    enum class Anchor : std::uint8_t { start, middle, end };

    Anchor anchor = Anchor::start;
    double size = 11;
    double angle = 0;
};

/// A drawing. Text goes in through the XML library, and so stays text.
class Svg {
public:
    Svg(double width, double height);

    /// `tip` shows when the pointer rests on it.
    void box(Point corner, Point size, Colour fill, std::string_view tip = {});
    void area(std::span<const Point> outline, Colour fill);
    void line(std::span<const Point> points, Colour stroke);
    void text(Point at, std::string_view words, TextStyle style = {});

    std::string bytes() const;

private:
    pugi::xml_document document_;
    pugi::xml_node root_;
};

}  // namespace tutti
