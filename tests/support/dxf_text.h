#pragma once

#include "render/scene/polygon.h"

#include <QStringList>

namespace lampwright::test {

/// Writes small DXF files. Points are the sheet's, with y up.
struct DxfText {
    int unit = 6; ///< $INSUNITS: metres.
    QString header;
    QString tables;
    QString blocks;
    QString entities;

    /// From "code value|code value".
    static QString groups(const QString& list)
    {
        QString text;
        for (const QString& group : list.split('|', Qt::SkipEmptyParts))
            text += group.section(' ', 0, 0) + '\n' + group.section(' ', 1) + '\n';
        return text;
    }

    static QString point(const dvec2& at, int code = 10)
    {
        return QString("|%1 %2|%3 %4").arg(code).arg(at.x, 0, 'f', 6).arg(code + 10).arg(at.y, 0, 'f', 6);
    }

    void add(const QString& list) { entities += groups(list); }

    void lines(const QString& layer, const Polygon& points)
    {
        for (size_t i = 1; i < points.size(); ++i)
            add("0 LINE|8 " + layer + point(points[i - 1]) + point(points[i], 11));
    }

    void polygon(const QString& layer, const Polygon& corners, const QString& more = {})
    {
        add("0 LWPOLYLINE|8 " + layer + "|70 1" + more);
        for (const dvec2& corner : corners)
            add(point(corner));
    }

    void text(const QString& words, const dvec2& at, double height = 0.2)
    {
        add("0 TEXT|8 0" + point(at) + QString("|40 %1|1 ").arg(height) + words);
    }

    QByteArray bytes() const
    {
        const auto section = [](const QString& name, const QString& content) {
            return groups("0 SECTION|2 " + name) + content + groups("0 ENDSEC");
        };
        return (section("HEADER", groups(QString("9 $INSUNITS|70 %1").arg(unit)) + header) + section("TABLES", tables) +
                section("BLOCKS", blocks) + section("ENTITIES", entities) + groups("0 EOF"))
            .toLatin1();
    }
};

/// An office of 5 × 4 m and a store of 3 × 4 m, in walls of 0.2 m, with a door between them and a window in the
/// office. Every point goes through `map`, which must keep shapes.
inline DxfText twoRooms(bool withLayers, const std::function<dvec2(const dvec2&)>& map = std::identity())
{
    DxfText file;
    const auto draw = [&](const char* layer, Polygon points) {
        std::ranges::transform(points, points.begin(), map);
        file.lines(withLayers ? layer : "0", points);
    };
    // clang-format off
    draw("A-WALL", {{1, 0}, {0, 0}, {0, 4}, {5, 4}, {5, 1.9}, {5.2, 1.9}, {5.2, 4}, {8.2, 4}, {8.2, 0}, {5.2, 0},
                    {5.2, 1}, {5, 1}, {5, 0}, {4, 0}, {4, -0.2}, {8.4, -0.2}, {8.4, 4.2}, {-0.2, 4.2}, {-0.2, -0.2},
                    {1, -0.2}, {1, 0}});
    // clang-format on
    draw("A-GLAZ", {{1, -0.1}, {4, -0.1}});
    draw("A-DOOR", {{5, 1}, {4.1, 1}});
    const dvec2 x = map({1, 0}) - map({0, 0});
    const double turn = glm::degrees(std::atan2(x.y, x.x));
    file.add(QString("0 ARC|8 %1|40 %2|50 %3|51 %4")
                 .arg(withLayers ? "A-DOOR" : "0")
                 .arg(0.9 * length(x))
                 .arg(turn + 90)
                 .arg(turn + 180) +
             DxfText::point(map({5, 1})));
    draw("A-FURN", {{0, 2}, {1.6, 2}, {1.6, 2.8}, {0, 2.8}});
    draw("A-FURN", {{2.2, 0.6}, {3.7, 0.6}, {3.7, 1.9}, {2.2, 1.9}, {2.2, 0.6}});
    draw("A-DIMS", {{-1.5, 3.2}, {9.5, 3.2}});
    file.text("Office", map({2.5, 2.5}), 0.2 * length(x));
    file.text("20.0 m2", map({2.5, 2.2}), 0.2 * length(x));
    file.text("Lager", map({6.2, 2}), 0.2 * length(x));
    return file;
}

} // namespace lampwright::test
