#pragma once

#include "render/formats/import.h"
#include "tests/support/compare.h"
#include "tests/support/scratch.h"

#include <QColor>
#include <QJsonObject>

namespace lampwright::test {

/// A project with these members beside its format and version.
QByteArray projectText(const QByteArray& members);
Scene sceneFrom(const QByteArray& members);

/// An IES file. `factors` are the lumens, multiplier, ballast factor and ballast-lamp factor.
QByteArray iesText(const QList<double>& verticals, const QList<double>& horizontals, const QList<double>& candela,
                   int type = 1, const std::array<double, 4>& factors = {-1, 1, 1, 1});
/// 100 cd in every direction.
QByteArray evenIes();

QByteArray pngOf(const QColor& color);

/// The corners (0,0,0), (1,0,0), (0,1,0) and (1,1,0), then the 16-bit indices 0 1 2 2 1 3.
QByteArray squareBuffer();
/// A glTF of that square, whose top-level keys are replaced by `members`.
QByteArray squareGltf(const QByteArray& members = {});

/// Its notes and gaps, as one text.
QString remarksOn(const ImportedModel& model);

/// The message of the Error that `action` throws; empty if it throws none.
QString errorOf(const std::function<void()>& action);

} // namespace lampwright::test

#define VERIFY_CONTAINS(text, part)                                                                                    \
    do {                                                                                                               \
        const QString& actual = (text);                                                                                \
        QVERIFY2(actual.contains(part), qPrintable(QString("no %1 in: %2").arg(part, actual)));                        \
    } while (false)
