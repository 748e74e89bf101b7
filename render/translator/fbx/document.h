#pragma once

#include "render/scene/geometry.h"
#include "render/translator/fbx/records.h"

#include <QString>

#include <map>
#include <ranges>

namespace lampwright::fbx {

/// A node, geometry, material or anything else of the file's "Objects".
struct Entity {
    struct Source {
        const Entity* entity;
        QByteArrayView property; ///< That it is connected to, if any.
    };

    const Record* record = nullptr;
    const Record* defaults = nullptr; ///< The file's template for its class.
    std::vector<Source> sources;      ///< What is connected to it, in the file's order.

    QString name() const;
    QByteArrayView type() const { return record->value(2).text; }

    /// Those of its sources that are of one class, such as "Model".
    std::vector<const Entity*> sourcesOf(QByteArrayView className) const;

    /// As it states it itself; else an empty record.
    const Record& own(QByteArrayView property) const;
    /// The same, or else from the template.
    const Record& find(QByteArrayView property) const;
    double number(QByteArrayView property, double fallback) const;
    dvec3 vector(QByteArrayView property, const dvec3& fallback = dvec3(0)) const;
};

/// A property's values follow its name, two types and flags.
inline constexpr size_t firstValue = 4;

/// An FBX file's entities and their connections. It must not outlive `bytes`.
class Document {
public:
    /// Throws Error.
    explicit Document(const QByteArray& bytes);
    Q_DISABLE_COPY_MOVE(Document)
    ~Document() = default;

    const Entity& root() const { return m_entities.at(0); }
    const Entity& settings() const { return m_settings; }
    auto entities() const { return std::views::values(m_entities); }
    bool isFrom(QByteArrayView program) const { return m_author.contains(program); }

    /// The image that the file holds under this path, if any.
    QByteArray heldImage(const QString& path) const;

private:
    Record m_file;
    std::map<qint64, Entity> m_entities;
    Entity m_settings;
    QByteArray m_author;
    std::map<QString, const Record*> m_images;
};

/// Of a texture or video.
QString pathOf(const Entity& entity);

} // namespace lampwright::fbx
