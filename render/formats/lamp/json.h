#pragma once

#include <QByteArray>
#include <QString>

#include <vector>

namespace lampwright {

/// A JSON value that, unlike Qt's, remembers its line, the order of its keys and how its numbers were written.
struct Json {
    enum class Type { Null, Bool, Number, Text, List, Map };

    Type type = Type::Null;
    int line = 0;
    QString key;       ///< Within a map.
    double number = 0; ///< 1 for true.
    QByteArray text;   ///< A text's UTF-8, or any other single value as written.
    std::vector<Json> items;

    const Json* find(const QString& name) const;
    /// As JSON on one line.
    QByteArray written() const;
};

/// Throws Error, naming the line, for bad syntax, a repeated key, or too much.
Json parseJson(const QByteArray& bytes);

/// UTF-8 text as a JSON string.
QByteArray jsonString(const QByteArray& text);

} // namespace lampwright
