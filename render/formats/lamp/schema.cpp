#include "render/formats/lamp/schema.h"

#include "render/formats/project.h"
#include "render/scene/limits.h"
#include "render/scene/model_parts.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

namespace lampwright {
namespace {

QJsonObject merged(QJsonObject schema, const QJsonObject& more)
{
    for (auto member = more.begin(); member != more.end(); ++member)
        schema[member.key()] = member.value();
    return schema;
}

QJsonObject reference(const QString& name)
{
    return {{"$ref", "#/$defs/" + name}};
}

QJsonObject listSchema(const QJsonObject& item, qint64 most)
{
    return {{"type", "array"}, {"items", item}, {"maxItems", most}};
}

QJsonObject mapSchema(const QJsonObject& value)
{
    return {{"type", "object"}, {"additionalProperties", value}};
}

QJsonObject numberSchema(const PropertyInfo& property)
{
    const Range& range = property.range;
    const bool startsAboveZero = range.excludesZero && range.min == 0;
    QJsonObject schema{{"type", range.whole || property.kind == PropertyKind::Counts ? "integer" : "number"},
                       {startsAboveZero ? "exclusiveMinimum" : "minimum", range.min},
                       {"maximum", range.max}};
    if (range.excludesZero && !startsAboveZero)
        schema["not"] = QJsonObject{{"const", 0}};
    return schema;
}

QJsonObject formSchema(const PropertyInfo& property)
{
    const auto numbers = [&](int count) {
        return merged(listSchema(numberSchema(property), count), {{"minItems", count}});
    };
    switch (property.kind) {
    case PropertyKind::Switch:
        return {{"type", "boolean"}};
    case PropertyKind::Number:
        return numberSchema(property);
    case PropertyKind::Pair:
    case PropertyKind::Counts:
        return numbers(2);
    case PropertyKind::Vector:
    case PropertyKind::Color:
        return numbers(3);
    case PropertyKind::Direction:
        return merged(numbers(3), {{"not", QJsonObject{{"const", QJsonArray{0, 0, 0}}}}});
    case PropertyKind::Date:
        return {{"type", "string"}, {"format", "date"}, {"pattern", "^[0-9]{4}-[0-9]{2}-[0-9]{2}$"}};
    case PropertyKind::Choice:
        return {{"enum", QJsonArray::fromStringList(property.choices)}};
    case PropertyKind::Names:
        return {{"type", "array"}, {"items", QJsonObject{{"type", "string"}}}};
    case PropertyKind::Text:
    case PropertyKind::Model:
    case PropertyKind::Profile:
    case PropertyKind::Image:
    case PropertyKind::FloorPlan:
    case PropertyKind::SkyImage:
    case PropertyKind::WeatherFile:
        break;
    }
    return {{"type", "string"}};
}

template <typename Owner>
QJsonObject propertySchema(const Property<Owner>& property)
{
    QJsonObject schema = formSchema(property);
    if (property.optional || isFileKind(property.kind))
        schema["type"] = QJsonArray{schema["type"], "null"};
    schema["title"] = property.unit.isEmpty() ? property.label : property.label + " (" + property.unit + ')';
    schema["description"] = property.help;
    return schema;
}

/// Whether an owner of that kind can use the row, perhaps once a switch is on or another choice is made.
template <typename Owner>
bool canApply(const Property<Owner>& row, Owner owner, const QString& kindKey)
{
    const bool appliesAsItIs = row.appliesTo(owner);
    for (const Property<Owner>& property : propertiesOf<Owner>())
        if (property.kind == PropertyKind::Switch)
            property.set(owner, true);
    bool applies = appliesAsItIs || row.appliesTo(owner);
    for (const Property<Owner>& property : propertiesOf<Owner>()) {
        for (const QString& choice : property.key == kindKey ? QStringList() : property.choices) {
            Owner chosen = owner;
            property.set(chosen, choice);
            applies = applies || row.appliesTo(chosen);
        }
    }
    return applies;
}

/// The table's rows and the `nested` ones. Those that depend on the owner's choice of kind stand under conditions.
template <typename Owner>
QJsonObject tableSchema(const QJsonObject& nested = {})
{
    const auto& table = propertiesOf<Owner>();
    const auto kind = std::ranges::find(table, PropertyKind::Choice, &PropertyInfo::kind);
    const QStringList kinds = kind == table.end() ? QStringList() : kind->choices;
    std::map<QStringList, QJsonObject> rowsByKinds{{kinds, nested}};
    for (const Property<Owner>& row : table) {
        QStringList users;
        for (const QString& choice : kinds) {
            Owner owner;
            kind->set(owner, choice);
            if (canApply(row, owner, kind->key))
                users << choice;
        }
        rowsByKinds[users][row.key] = propertySchema(row);
    }

    QJsonObject schema{{"type", "object"}, {"properties", rowsByKinds.extract(kinds).mapped()}};
    QJsonArray conditions;
    for (const auto& [users, rows] : rowsByKinds) {
        const QJsonObject isOneOfThem{{"enum", QJsonArray::fromStringList(users)}};
        QJsonObject condition{{"properties", QJsonObject{{kind->key, isOneOfThem}}}};
        if (!users.contains(std::get<QString>(kind->get(Owner()))))
            condition["required"] = QJsonArray{kind->key};
        conditions << QJsonObject{{"if", condition}, {"then", QJsonObject{{"properties", rows}}}};
    }
    if (!conditions.isEmpty())
        schema["allOf"] = conditions;
    return schema;
}

QJsonObject requiring(const QStringList& keys)
{
    return {{"required", QJsonArray::fromStringList(keys)}};
}

QJsonObject requiringPath(const QString& key)
{
    return merged(requiring({key}),
                  {{"properties", QJsonObject{{key, QJsonObject{{"type", "string"}, {"minLength", 1}}}}}});
}

/// A cue does not say which type its light is, so where two rows share a key it takes the later, which allows more.
QJsonObject changeSchema()
{
    QJsonObject rows;
    for (const Property<Light>& row : propertiesOf<Light>())
        rows[row.key] = propertySchema(row);
    return {{"type", "object"}, {"properties", rows}};
}

QJsonObject definitions()
{
    const QJsonObject isLuminaire{{"properties", QJsonObject{{"type", QJsonObject{{"const", "luminaire"}}}}}};
    const QJsonObject base64{{"type", "string"}, {"contentEncoding", "base64"}};
    const QJsonObject bundle{{"type", "object"},
                             {"properties", QJsonObject{{"bytes", base64}, {"beside", mapSchema(base64)}}}};
    return {
        {"object", merged(tableSchema<Object>({{"material", tableSchema<Material>()},
                                               {"materials", mapSchema(tableSchema<MaterialChange>())},
                                               {"parts", mapSchema(formSchema(partStateProperty()))}}),
                          {{"anyOf", QJsonArray{requiring({"shape"}), requiringPath("model")}}})},
        {"light", merged(merged(tableSchema<Light>(), requiring({"type"})),
                         {{"if", merged(isLuminaire, requiring({"type"}))}, {"then", requiringPath("profile")}})},
        {"layout", merged(tableSchema<Layout>({{"lights", listSchema({{"type", "string"}}, limits::lights)}}),
                          requiring({"lights"}))},
        {"room", merged(tableSchema<Room>({{"outline", merged(listSchema(formSchema({.kind = PropertyKind::Pair}),
                                                                         limits::roomCorners),
                                                              {{"minItems", 3}})},
                                           {"reflectance", tableSchema<Reflectances>()},
                                           {"openings", listSchema(tableSchema<Opening>(), limits::roomOpenings)},
                                           {"target", tableSchema<RoomTarget>()}}),
                        requiring({"outline"}))},
        {"plan", merged(tableSchema<Underlay>(), requiringPath("file"))},
        {"meter", tableSchema<Meter>({{"target", tableSchema<MeterTarget>()}})},
        {"cue", tableSchema<Cue>({{"lights", mapSchema(changeSchema())}})},
        {"look", tableSchema<Look>({{"lights", mapSchema(changeSchema())}})},
        {"variant", tableSchema<Variant>({{"lights", listSchema(reference("light"), limits::lights)},
                                          {"layouts", listSchema(reference("layout"), limits::lights)},
                                          {"cues", listSchema(reference("cue"), limits::cues)},
                                          {"looks", listSchema(reference("look"), limits::looks)}})},
        {"file", QJsonObject{{"anyOf", QJsonArray{base64, merged(bundle, requiring({"bytes"}))}}}},
    };
}

} // namespace

QByteArray projectSchema()
{
    const QJsonObject texts{{"type", "array"}, {"items", QJsonObject{{"type", "string"}}}};
    const QJsonObject root = tableSchema<Scene>({
        {"format", QJsonObject{{"const", "lampwright"}}},
        {"version", QJsonObject{{"type", "integer"}, {"minimum", 1}, {"maximum", projectVersion}}},
        {"ambient", tableSchema<Ambient>()},
        {"haze", tableSchema<Haze>()},
        {"camera", tableSchema<Camera>()},
        {"rooms", listSchema(reference("room"), limits::rooms)},
        {"objects", listSchema(reference("object"), limits::objects)},
        {"lights", listSchema(reference("light"), limits::lights)},
        {"layouts", listSchema(reference("layout"), limits::lights)},
        {"meters", listSchema(reference("meter"), limits::meters)},
        {"cameras", listSchema(tableSchema<NamedCamera>(), limits::cameras)},
        {"plans", listSchema(reference("plan"), limits::plans)},
        {"cues", listSchema(reference("cue"), limits::cues)},
        {"looks", listSchema(reference("look"), limits::looks)},
        {"variants", listSchema(reference("variant"), limits::variants)},
        {"designName", QJsonObject{{"type", "string"}}},
        {"accepted", texts},
        {"outside", texts},
        {"files", mapSchema(reference("file"))},
    });
    return QJsonDocument(merged(root, {{"$schema", "https://json-schema.org/draft/2020-12/schema"},
                                       {"title", "Lampwright project"},
                                       {"required", QJsonArray{"format", "version"}},
                                       {"$defs", definitions()}}))
        .toJson();
}

} // namespace lampwright
