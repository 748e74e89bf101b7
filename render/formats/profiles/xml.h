#pragma once

#include <QByteArray>
#include <QSet>
#include <QString>

#include <vector>

namespace lampwright {

/// An element of a small XML document, without namespaces. One that is not there has no name, and nothing in it.
struct XmlElement {
    QString name;
    QString text;
    std::vector<std::pair<QString, QString>> attributes;
    std::vector<XmlElement> children;

    explicit operator bool() const { return !name.isEmpty(); }
    /// The first child of that name.
    const XmlElement& operator[](const char* child) const;
    QString attribute(const char* key) const;

    /// Its text, or the attribute `key`, as a number; 0 where that is absent. Throws Error.
    double number(const char* key = nullptr) const;

    /// As a document.
    QByteArray written() const;
};

/// The root, without the elements named in `skipped`. `count` grows by the number of those kept, and has a limit.
/// Throws Error.
XmlElement parseXml(const QByteArray& bytes, const QSet<QString>& skipped, qint64& count);

} // namespace lampwright
