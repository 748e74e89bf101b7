#include "render/translator/fbx/document.h"

#include "render/translator/words.h"

namespace lampwright::fbx {
namespace {

const Record& propertyIn(const Record& owner, QByteArrayView name)
{
    static const Record none;
    const std::vector<Record>& properties = owner["Properties70"].children;
    const auto found =
        std::ranges::find(properties, name, [](const Record& property) { return property.value().text; });
    return found == properties.end() ? none : *found;
}

} // namespace

QString Entity::name() const
{
    // "Model::Chair" as text, and "Chair\0\1Model" in binary.
    const QByteArrayView whole = record->value(1).text;
    if (const qsizetype end = whole.indexOf('\0'); end >= 0)
        return nameIn(whole.first(end));
    const qsizetype colons = whole.indexOf("::");
    return nameIn(whole.sliced(colons < 0 ? 0 : colons + 2)).replace("&quot;", "\"");
}

std::vector<const Entity*> Entity::sourcesOf(QByteArrayView className) const
{
    std::vector<const Entity*> found;
    for (const Source& source : sources)
        if (source.entity->record->name == className)
            found.push_back(source.entity);
    return found;
}

const Record& Entity::own(QByteArrayView property) const
{
    return propertyIn(*record, property);
}

const Record& Entity::find(QByteArrayView property) const
{
    const Record& stated = own(property);
    return stated || !defaults ? stated : propertyIn(*defaults, property);
}

double Entity::number(QByteArrayView property, double fallback) const
{
    const Record& found = find(property);
    return found.values.size() > firstValue ? found.value(firstValue).number : fallback;
}

dvec3 Entity::vector(QByteArrayView property, const dvec3& fallback) const
{
    const Record& found = find(property);
    if (found.values.size() < firstValue + 3)
        return fallback;
    return {found.value(firstValue).number, found.value(firstValue + 1).number, found.value(firstValue + 2).number};
}

Document::Document(const QByteArray& bytes) : m_file(parse(bytes)), m_settings{&m_file["GlobalSettings"]}
{
    const Record& header = m_file["FBXHeaderExtension"];
    m_author.append(header["Creator"].value().text)
        .append(propertyIn(header["SceneInfo"], "Original|ApplicationName").value(firstValue).text);
    std::map<QByteArrayView, const Record*> templates;
    for (const Record& definition : m_file["Definitions"].children)
        templates[definition.value().text] = &definition["PropertyTemplate"];
    m_entities[0] = {&m_file};
    for (const Record& record : m_file["Objects"].children) {
        const Entity entity{&record, templates[record.name]};
        m_entities.try_emplace(record.value().integer, entity);
        if (const Record& content = record["Content"]; record.name == "Video" && !content.value().text.isEmpty())
            m_images[pathOf(entity)] = &content;
    }
    for (const Record& connection : m_file["Connections"].children) {
        const auto source = m_entities.find(connection.value(1).integer);
        const auto target = m_entities.find(connection.value(2).integer);
        if (source != m_entities.end() && target != m_entities.end())
            target->second.sources.push_back({&source->second, connection.value(3).text});
    }
}

QByteArray Document::heldImage(const QString& path) const
{
    QByteArray bytes;
    if (const auto content = m_images.find(path); content != m_images.end())
        for (const Value& piece : content->second->values)
            bytes += piece.kind == Value::Kind::Bytes ? piece.text.toByteArray()
                                                      : QByteArray::fromBase64(piece.text.toByteArray());
    return bytes;
}

QString pathOf(const Entity& entity)
{
    for (const char* key : {"RelativeFilename", "FileName", "Filename"})
        if (const QString path = nameIn((*entity.record)[key].value().text); !path.isEmpty())
            return path;
    return {};
}

} // namespace lampwright::fbx
