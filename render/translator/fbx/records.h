#pragma once

#include <QByteArray>

#include <vector>

// FBX's syntax, in its binary and its text form. Views point into the file. Everything throws Error.

namespace lampwright::fbx {

struct Value {
    enum class Kind : char { Number, Text, Bytes, TextArray, Array, ZippedArray };

    Kind kind = Kind::Number;
    char itemType = 0;  ///< Of a binary array.
    qint64 integer = 0; ///< Every digit of an id; or the length of a binary array.
    double number = 0;
    QByteArrayView text; ///< Or an array's data.
};

struct Record {
    QByteArrayView name;
    std::vector<Value> values;
    std::vector<Record> children;

    /// The first child of that name, or an empty record.
    const Record& operator[](QByteArrayView child) const;
    /// Zero and empty past the last.
    const Value& value(size_t index = 0) const;

    /// An array is unpacked only when it is asked for.
    std::vector<double> numbers() const;
    std::vector<int> integers() const;

    explicit operator bool() const { return !name.isEmpty(); }
};

/// The file's top-level records, as the children of one.
Record parse(const QByteArray& bytes);

} // namespace lampwright::fbx
