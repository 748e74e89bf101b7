#pragma once

#include "render/scene/geometry.h"

#include <QPainter>

#include <functional>
#include <span>

// The report's typography and paper. Painters count in tenths of a millimetre, so that fonts can have whole sizes.

namespace lampwright {

inline constexpr int sheetDotsPerInch = 254;
inline constexpr double mm = 10;

namespace ink {
inline constexpr QColor text(0x1c, 0x1e, 0x24);
inline constexpr QColor muted(0x66, 0x6b, 0x76);
inline constexpr QColor rule(0xcf, 0xd2, 0xd8);
inline constexpr QColor wash(0xf4, 0xf5, 0xf7);
inline constexpr QColor white(0xff, 0xff, 0xff);
inline constexpr QColor accent(0xb8, 0x6e, 0x00);
inline constexpr QColor meter(0x0b, 0x76, 0x85);
inline constexpr QColor wall(0x44, 0x48, 0x52);
inline constexpr QColor glass(0x2f, 0x7f, 0xc8);
inline constexpr QColor pass(0x1b, 0x7a, 0x43);
inline constexpr QColor fail(0xc0, 0x2b, 0x2b);
} // namespace ink

struct TextStyle {
    double points = 8.5;
    QFont::Weight weight = QFont::Normal;
    QColor color = ink::text;

    /// `text` is what it is for, where that could be in any script.
    QFont font(const QString& text = {}) const;
    double lineHeight() const { return 1.4 * points * sheetDotsPerInch / 72; }
    double widthOf(const QString& text) const;
    QString elided(const QString& text, double width) const;
    /// Broken between words where it can be. What does not fit in `mostLines` is elided.
    QStringList wrapped(const QString& text, double width, int mostLines = 12) const;
};

inline constexpr TextStyle bodyStyle;
inline constexpr TextStyle strongStyle{8.5, QFont::DemiBold};
inline constexpr TextStyle noteStyle{7.5, QFont::Normal, ink::muted};
inline constexpr TextStyle headingStyle{10.5, QFont::DemiBold};

/// A user's text for use within other text, so that neither changes the other's order if one runs from right to left.
QString isolated(const QString& text);
QString joinedNames(QStringList names, const QString& separator = ", ");

/// One line of plain text, which runs the way that its first letter does. `at` is halfway up the line, at the end that
/// `alignment` names.
void drawLine(QPainter& painter, const QPointF& at, const QString& text, const TextStyle& style,
              Qt::Alignment alignment = Qt::AlignLeft);

/// Finishes an SVG in which drawLine() has drawn.
QByteArray withWholeLines(const QByteArray& svg);

/// A column that is filled from the top down.
struct Flow {
    QPainter& painter;
    QRectF room; ///< What is left of it.

    void skip(double height) { room.setTop(room.top() + height); }
    void paragraph(const QString& text, const TextStyle& style = bodyStyle, int mostLines = 12);
    void heading(const QString& text);
    /// A label on the left, its value on the right, and a rule below.
    void figure(const QString& label, const QString& value, const TextStyle& style = strongStyle);
};

/// With round ends. `width` is in millimetres.
QPen penOf(const QColor& color, double width, Qt::PenStyle style = Qt::SolidLine);

inline QPointF pointOf(const dvec2& point)
{
    return {point.x, point.y};
}

QPolygonF polygonOf(std::span<const dvec2> corners);

/// One page of a section. Its heading and footer are drawn for it.
struct Page {
    QString section; ///< For the table of contents.
    QString subject;
    std::function<void(QPainter&, const QRectF& body)> draw;
    QSizeF paper; ///< Empty for the report's own.
};

using Pages = std::vector<Page>;

inline void append(Pages& pages, Pages more)
{
    std::ranges::move(more, std::back_inserter(pages));
}

inline constexpr double sheetMargin = 14 * mm;

/// What lies between a page's heading and its footer.
QRectF bodyOf(const QSizeF& paper);

/// As large as fits, against the right edge. Returns its width, which is 0 for a null image.
double drawLogo(QPainter& painter, const QRectF& room, const QImage& logo);

/// What stands round a page.
struct PageMargins {
    QString footer;
    QString number;
    QImage logo;
};

void drawPage(QPainter& painter, const Page& page, const QSizeF& paper, const PageMargins& margins);

} // namespace lampwright
